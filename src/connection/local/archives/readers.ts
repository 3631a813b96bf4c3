import { BlobReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { createTarDecoder } from 'modern-tar';
import { compressionOfContent, type StreamFactory } from '../../../engine/file-formats.ts';
import type { Content } from '../../../engine/file-system.ts';
import type { ByteProgress } from '../../files.ts';
import type { Watch } from '../../watch.ts';
import { ProgressMeter } from '../progress-meter.ts';
import { checkLimits, isWanted, type Members } from './members.ts';
import { metered } from './metered.ts';

/** Small, since text may unpack to a thousand times its size. */
const PACKED_PIECE_BYTES = 64 << 10;

const TAR_NAME = /\.(tar(\.\w+)?|tgz)$/i;
const TAR_MAGIC = { offset: 257, text: 'ustar' };

interface Archive {
  readonly name: string;
  /** What to call the one file that a compressed file holds. */
  readonly stem: string;
  readonly data: Blob;
}

/** Reads a zip, a tar, a compressed tar or one compressed file. */
export async function readArchive(
  { name, stem, data }: Archive,
  members: Members,
  watch?: Watch<ByteProgress>,
): Promise<void> {
  const start = new Uint8Array(await data.slice(0, 512).arrayBuffer());
  const isPlainTar = String.fromCharCode(...start).startsWith(TAR_MAGIC.text, TAR_MAGIC.offset);
  const compression = isPlainTar ? undefined : compressionOfContent(start, name);
  const isTar = isPlainTar || TAR_NAME.test(name);
  if (!isTar && !compression) return readZip(data, members, watch);
  const stored = metered(data, new ProgressMeter(data.size, watch));
  const bytes = compression ? stored.pipeThrough(unpacking(await compression.unpacker())) : stored;
  if (isTar) await readTar(bytes, members);
  else members.add(stem, await members.stage((sink) => bytes.pipeTo(sink)));
}

function unpacking(createStream: StreamFactory): TransformStream<Uint8Array, Uint8Array> {
  let stream: ReturnType<StreamFactory>;
  return new TransformStream({
    start: (output) => void (stream = createStream((bytes) => output.enqueue(bytes))),
    transform(bytes): void {
      for (let at = 0; at < bytes.length; at += PACKED_PIECE_BYTES)
        stream.push(bytes.subarray(at, at + PACKED_PIECE_BYTES));
    },
    flush: () => stream.push(new Uint8Array(), true),
  });
}

async function readZip(data: Blob, members: Members, watch?: Watch<ByteProgress>): Promise<void> {
  const reader = new ZipReader(new BlobReader(data), { checkCrc32: true, useWebWorkers: false });
  const entries = (await reader.getEntries()).filter(({ filename }) => isWanted(filename));
  const total = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  checkLimits(total, entries.length);
  const meter = new ProgressMeter(total, watch);
  for (const entry of entries) {
    const content = entry.directory
      ? undefined
      : await members.stage((sink) => entry.getData(sink), meter.advance);
    members.add(entry.filename, content);
  }
}

async function readTar(bytes: ReadableStream<Uint8Array>, members: Members): Promise<void> {
  // The decoder holds all that it is given, so it is given more only when the store has caught up.
  const paced = new TransformStream<Uint8Array, Uint8Array>({
    transform: (piece, output) => members.staging.caughtUp().then(() => output.enqueue(piece)),
  });
  const entries = bytes
    .pipeThrough(paced)
    .pipeThrough(createTarDecoder({ strict: true }))
    .getReader();
  const contents = new Map<string | undefined, Content>();
  try {
    for (let next = await entries.read(); !next.done; next = await entries.read()) {
      const { header, body } = next.value;
      const { name, type, linkname } = header;
      if (type === 'file') contents.set(name, await members.stage((sink) => body.pipeTo(sink)));
      else await body.cancel();
      // A hard link is a second name for a file that came before.
      const content = contents.get(type === 'link' ? linkname : name);
      if (type === 'directory') members.add(name);
      else if (content && (type === 'file' || type === 'link')) members.add(name, content);
      else members.skipped.push(name);
    }
  } catch (error) {
    await Promise.allSettled([entries.cancel(error)]);
    throw error;
  }
}
