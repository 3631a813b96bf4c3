import { BlobReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { type Table, tableDefinition } from '../../../engine/catalog.ts';
import { type OpenFile, qualifiedPath } from '../../../engine/file-system.ts';
import { quoteName } from '../../../engine/language.ts';
import type { Workspace } from '../../../engine/running.ts';
import { joinData } from '../../../engine/store.ts';
import type { ByteProgress } from '../../files.ts';
import type { LabBackup } from '../../maintenance.ts';
import { allDocuments, scriptIn } from '../documents.ts';
import type { Watch } from '../../watch.ts';
import { ProgressMeter } from '../progress-meter.ts';
import { checkLimits } from './limits.ts';
import { labMembers, type Manifest, MANIFEST_NAME, portableName, printManifest } from './manifest.ts';
import { statesOf } from './states.ts';

const PIECE_BYTES = 4 << 20;

/** Compressing a small file costs more time than it saves room. */
const SMALLEST_COMPRESSED = 4096;

export async function backupAsBlob(
  workspace: Workspace,
  labs: readonly LabBackup[],
  watch?: Watch<ByteProgress>,
): Promise<Blob> {
  // A browser moves Blobs to the disk when there are many, so the zip need not fit in memory.
  const pieces: Blob[] = [];
  const waiting: Uint8Array[] = [];
  let waitingBytes = 0;
  function write(bytes: Uint8Array): void {
    waiting.push(bytes);
    if ((waitingBytes += bytes.length) >= PIECE_BYTES) endPiece();
  }
  function endPiece(): void {
    pieces.push(new Blob([joinData(waiting.splice(0)) as BlobPart]));
    waitingBytes = 0;
  }
  await writeBackup(workspace, new WritableStream({ write, close: endPiece }), labs, watch);
  return new Blob(pieces, { type: 'application/zip' });
}

/** Writes the workspace as it is at this moment, whatever is committed meanwhile. */
export async function writeBackup(
  { repository, host }: Workspace,
  sink: WritableStream<Uint8Array<ArrayBuffer>>,
  labs: readonly LabBackup[] = [],
  watch?: Watch<ByteProgress>,
): Promise<void> {
  await repository.refresh();
  const view = repository.view();
  const { state, checkpoints, members } = statesOf(view);
  const manifest: Manifest = {
    created: Math.floor(host.clock()),
    ...state,
    documents: allDocuments(view),
    checkpoints,
    labs: labs.map(({ edition, title, passedSteps, openedAt }) => ({
      edition,
      title,
      passedSteps,
      openedAt,
    })),
  };
  const description = new Blob([printManifest(manifest)]);
  const meter = new ProgressMeter(checkLimits(members, description.size), watch);
  const zip = new ZipWriter(sink, { useWebWorkers: false });
  await zip.add(MANIFEST_NAME, new BlobReader(description));
  for (const [name, text] of scriptsOf(manifest)) await zip.add(name, new BlobReader(new Blob([text])));
  for (const { name, size, modified, open } of members) {
    await zip.add(name, open && { readable: streamOf(open(), meter), size }, {
      directory: !open,
      lastModDate: new Date(modified),
      level: size < SMALLEST_COMPRESSED ? 0 : undefined,
    });
  }
  for (const [at, { file, workspace }] of labs.entries()) {
    await zip.add(labMembers(at).file, new BlobReader(new Blob([file])));
    await zip.add(labMembers(at).workspace, new BlobReader(workspace), { level: 0, signal: watch?.signal });
  }
  await zip.close();
}

/** Copies for people and for other Hives, by their names in the zip. A restore reads the manifest instead. */
function scriptsOf({ tables, documents }: Manifest): Map<string, string> {
  const scripts = new Map([['tables.hql', tables.map(({ table }) => definitionOf(table)).join('\n')]]);
  for (const document of documents) {
    const script = scriptIn(document);
    if (!script) continue;
    const stem = `${document.shelf}/${portableName(script.title.slice(0, 100))}`;
    let name = `${stem}.hql`;
    for (let copy = 2; scripts.has(name); copy++) name = `${stem} (${copy}).hql`;
    scripts.set(name, script.text);
  }
  return scripts;
}

function definitionOf(table: Table): string {
  const name = `${quoteName(table.database)}.${quoteName(table.name)}`;
  return `${tableDefinition(table, name, qualifiedPath(table.storage.location))};\n`;
}

function streamOf(file: OpenFile, meter: ProgressMeter): ReadableStream<Uint8Array> {
  let position = 0;
  return new ReadableStream({
    async pull(output): Promise<void> {
      if (position >= file.size) return output.close();
      const bytes = await file.read(position, position + PIECE_BYTES);
      position += PIECE_BYTES;
      meter.advance(bytes.length);
      output.enqueue(bytes);
    },
  });
}
