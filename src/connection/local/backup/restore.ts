import { Metastore } from '../../../engine/catalog.ts';
import { type Content, ContentWriter, isRoot, StoredVolume } from '../../../engine/file-system.ts';
import {
  newAction,
  readState,
  replaceState,
  type Repository,
  Snapshot,
  type Staging,
  Transaction,
  type Write,
} from '../../../engine/store.ts';
import type { ByteProgress, Done } from '../../files.ts';
import type { BackupSummary } from '../../maintenance.ts';
import type { Watch } from '../../watch.ts';
import { findDocument, putDocument, scriptIn, type ShelvedDocument } from '../documents.ts';
import { ProgressMeter } from '../progress-meter.ts';
import type { Manifest } from './manifest.ts';
import { type BackupFile, type OpenBackup, openBackup, refuse } from './read.ts';

export async function describeBackup(backup: BackupFile): Promise<BackupSummary> {
  const { manifest, members, bytes } = await openBackup(backup);
  const { created, tables, documents } = manifest;
  return {
    created,
    files: members.size,
    bytes,
    tables: tables.length,
    scripts: documents.filter(scriptIn).length,
  };
}

/** Stores and checks every byte first. Only the one commit at the end changes the workspace. */
export async function restoreBackup(
  repository: Repository,
  backup: BackupFile,
  watch?: Watch<ByteProgress>,
): Promise<Done> {
  const opened = await openBackup(backup);
  const staging = repository.newStaging();
  try {
    const contents = await stageFiles(opened, staging, watch);
    const records = await recordsOf(
      opened.manifest,
      contents,
      new Transaction(repository.store, new Snapshot()),
    );
    const action = newAction('Restore a backup');
    await repository.transact((transaction) => {
      watch?.signal?.throwIfAborted();
      replaceState(transaction, records);
      for (const document of opened.manifest.documents) addDocument(transaction, document);
    }, action);
    return { step: action.id };
  } finally {
    await staging.release();
  }
}

async function stageFiles(
  { members, bytes }: OpenBackup,
  staging: Staging,
  watch?: Watch<ByteProgress>,
): Promise<Map<string, Content>> {
  const meter = new ProgressMeter(bytes, watch);
  const contents = new Map<string, Content>();
  for (const [path, member] of members) {
    const writer = new ContentWriter(staging);
    let ownFailure: { readonly error: unknown } | undefined;
    const write = async (piece: Uint8Array): Promise<void> => {
      try {
        meter.advance(piece.length);
        await writer.write(piece);
      } catch (error) {
        ownFailure = { error };
        throw error;
      }
    };
    // Stop and a failing disk are no fault of the backup's.
    await member
      .getData(new WritableStream({ write }))
      .catch((error: unknown) => (ownFailure ? Promise.reject(ownFailure.error) : refuse(error)));
    contents.set(path, await writer.finish());
  }
  await staging.flush();
  return contents;
}

/** Builds the backup's files and tables in a transaction on nothing, which is never committed. */
async function recordsOf(
  { entries, databases, tables, created }: Manifest,
  contents: ReadonlyMap<string, Content>,
  draft: Transaction,
): Promise<Write[]> {
  const volume = new StoredVolume(draft, () => created);
  // A root's time is set last, as making what it holds would change it.
  for (const { path, kind, size: _, ...attributes } of entries.toSorted(rootsLast)) {
    if (isRoot(path)) volume.setAttributes(path, attributes);
    else if (kind === 'directory') volume.makeDirectory(path, attributes);
    else await volume.putFile(path, contents.get(path)!, attributes);
  }
  const metastore = new Metastore(draft);
  for (const database of databases) metastore.putDatabase(database);
  for (const { table, partitions } of tables) {
    metastore.putTable(table);
    for (const partition of partitions) metastore.putPartition(table, partition);
  }
  return readState(draft);
}

function rootsLast(first: { path: string }, second: { path: string }): number {
  return Number(isRoot(first.path)) - Number(isRoot(second.path));
}

/** Undo does not cover scripts, so where one has changed since the backup, both are kept. */
function addDocument(transaction: Transaction, document: ShelvedDocument): void {
  const script = scriptIn(document);
  const present = findDocument(transaction, document.shelf, document.id);
  if (!script || !present) return void putDocument(transaction, document);
  if (scriptIn(present)?.text === script.text) return;
  const id = `${document.id} (restored)`;
  const value = document.value as object;
  const renamed = 'id' in value ? { ...value, id, title: `${script.title} (restored)` } : value;
  addDocument(transaction, { ...document, id, value: renamed });
}
