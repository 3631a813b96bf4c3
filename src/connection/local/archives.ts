import {
  BlobReader,
  BlobWriter,
  configure,
  ERR_ENCRYPTED,
  type Entry,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { HiveError } from '../../engine/errors.ts';
import {
  type Content,
  ContentWriter,
  type FileStatus,
  freePath,
  type Hdfs,
  joinPath,
  nameOf,
  parentOf,
  relativePath,
} from '../../engine/file-system.ts';
import { newAction, type Staging } from '../../engine/store.ts';
import type { Watch } from '../connection.ts';
import type { ByteProgress } from '../files.ts';
import type { FileAccess } from './file-access.ts';
import { ProgressMeter } from './progress-meter.ts';

const MAX_UNPACKED_BYTES = 10e9;
const MAX_ENTRIES = 100_000;

/** What macOS adds to every zip that it makes. */
const CLUTTER = /(^|\/)(__MACOSX|\.DS_Store)(\/|$)/;

/** This already is a worker. */
configure({ useWebWorkers: false });

/** Without content, a folder. */
interface Unpacked {
  readonly names: readonly string[];
  readonly content?: Content;
}

export function zip(
  access: FileAccess,
  paths: readonly string[],
  watch?: Watch<ByteProgress>,
): Promise<Blob> {
  return access.transact(async (hdfs) => {
    const members = paths.flatMap((path) => membersOf(hdfs, path));
    const meter = new ProgressMeter(
      members.reduce((sum, [, { size }]) => sum + size, 0),
      watch,
    );
    const writer = new ZipWriter(new BlobWriter('application/zip'));
    for (const [name, { kind, path, size, modified }] of members) {
      const readable = kind === 'file' ? metered(await hdfs.open(path).blob(), meter) : undefined;
      const source = readable && { readable, size };
      await writer.add(name, source, { directory: !source, lastModDate: new Date(modified) });
    }
    return writer.close();
  });
}

function membersOf(hdfs: Hdfs, path: string): [name: string, status: FileStatus][] {
  const top = hdfs.require(path);
  const members = top.kind === 'file' ? [top] : [top, ...hdfs.walk(path)];
  return members
    .filter(({ name }) => name !== '')
    .map((status) => [relativePath(status.path, parentOf(top.path)), status]);
}

/** As on a desktop, one file or folder comes out as itself, and several go into a folder named after the archive. */
export async function unpack(access: FileAccess, path: string, watch?: Watch<ByteProgress>): Promise<string> {
  const { archive, source } = await access.transact(async (hdfs) => ({
    archive: await hdfs.open(path).blob(),
    source: hdfs.resolve(path),
  }));
  const stem = nameOf(source).replace(/(?<=.)\.(zip|gz|gzip)$/i, '');
  const [first, second] = new Uint8Array(await archive.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  return access.stageThenTransact(
    (staging) =>
      (isGzip ? gunzip(archive, stem, staging, watch) : unzip(archive, staging, watch)).catch(
        (error: unknown) => {
          throw error instanceof HiveError || watch?.signal?.aborted ? error : unreadable(path, error);
        },
      ),
    async (hdfs, entries) => {
      const tops = new Set(entries.map(({ names }) => names[0]!));
      const target = freePath(hdfs, joinPath(parentOf(source), tops.size === 1 ? [...tops][0]! : stem));
      if (entries.length === 0) hdfs.makeDirectory(target);
      for (const { names, content } of entries) {
        const entryPath = names.slice(tops.size === 1 ? 1 : 0).reduce(joinPath, target);
        if (content) await hdfs.putContent(freePath(hdfs, entryPath), content);
        else hdfs.makeDirectory(entryPath);
      }
      return target;
    },
    newAction(`Unzip ${source}`),
  );
}

async function gunzip(
  archive: Blob,
  name: string,
  staging: Staging,
  watch?: Watch<ByteProgress>,
): Promise<Unpacked[]> {
  const bytes = metered(archive, new ProgressMeter(archive.size, watch)).pipeThrough(
    new DecompressionStream('gzip'),
  );
  return [{ names: [name], content: await stageStream(staging, (sink) => bytes.pipeTo(sink)) }];
}

async function unzip(archive: Blob, staging: Staging, watch?: Watch<ByteProgress>): Promise<Unpacked[]> {
  const reader = new ZipReader(new BlobReader(archive), { checkCrc32: true });
  const entries = (await reader.getEntries()).filter(
    (entry) => !CLUTTER.test(entry.filename) && namesIn(entry).length > 0,
  );
  const total = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  if (total > MAX_UNPACKED_BYTES || entries.length > MAX_ENTRIES) throw tooLarge();
  const meter = new ProgressMeter(total, watch);
  const unpacked: Unpacked[] = [];
  for (const entry of entries) {
    const content = entry.directory
      ? undefined
      : await stageStream(staging, (sink) => entry.getData(sink), meter);
    unpacked.push({ names: namesIn(entry), content });
  }
  return unpacked;
}

/** Some Windows programs write backslashes. No name leads out of the target folder. */
function namesIn({ filename }: Entry): string[] {
  return filename.split(/[/\\]/).filter((name) => name !== '' && name !== '.' && name !== '..');
}

async function stageStream(
  staging: Staging,
  produce: (sink: WritableStream<Uint8Array>) => Promise<unknown>,
  meter?: ProgressMeter,
): Promise<Content> {
  const writer = new ContentWriter(staging);
  let size = 0;
  const write = (bytes: Uint8Array): Promise<void> => {
    if ((size += bytes.length) > MAX_UNPACKED_BYTES) throw tooLarge();
    meter?.advance(bytes.length);
    return writer.write(bytes);
  };
  await produce(new WritableStream({ write }));
  return writer.finish();
}

function metered(blob: Blob, meter: ProgressMeter): ReadableStream<Uint8Array<ArrayBuffer>> {
  return blob.stream().pipeThrough(
    new TransformStream({
      transform(bytes, output): void {
        meter.advance(bytes.length);
        output.enqueue(bytes);
      },
    }),
  );
}

function tooLarge(): HiveError {
  return new HiveError('The archive is too large to unpack', {
    explanation: `Skep unpacks at most ${MAX_UNPACKED_BYTES / 1e9} GB and ${MAX_ENTRIES} files at a time.`,
  });
}

function unreadable(path: string, error: unknown): HiveError {
  const cause = error instanceof Error ? error.message : String(error);
  return new HiveError(`\`${path}': Cannot be unpacked`, {
    explanation:
      cause === ERR_ENCRYPTED
        ? 'It is protected by a password. Unpack it on your computer and upload the files.'
        : `It is not a zip or gzip file, or it is damaged (${cause}).`,
  });
}
