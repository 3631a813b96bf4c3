import { BlobWriter, TextWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Metastore } from '../../../engine/catalog.ts';
import { type Content, ContentWriter, isRoot, StoredVolume } from '../../../engine/file-system.ts';
import {
  addCheckpoint,
  type Checkpoint,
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
import type { BackupSummary, LabBackup } from '../../maintenance.ts';
import { documentsOn, findDocument, putDocument, scriptIn, type ShelvedDocument } from '../documents.ts';
import type { Watch } from '../../watch.ts';
import { ProgressMeter } from '../progress-meter.ts';
import { memberOf, type State } from './manifest.ts';
import { type BackupFile, type OpenBackup, openBackup, refuse } from './read.ts';
import { stateAt } from './states.ts';

const SETTINGS = documentsOn('settings');

export async function describeBackup(backup: BackupFile): Promise<BackupSummary> {
  const { created, entries, tables, documents, checkpoints, labs } = (await openBackup(backup)).manifest;
  const files = entries.filter(({ kind }) => kind === 'file');
  return {
    created,
    files: files.length,
    bytes: files.reduce((sum, { size }) => sum + size, 0),
    tables: tables.length,
    scripts: documents.filter(scriptIn).length,
    checkpoints: checkpoints.length,
    labs,
  };
}

export async function readLab(backup: BackupFile, edition: string): Promise<LabBackup | undefined> {
  const { manifest, labs } = await openBackup(backup);
  const at = manifest.labs.findIndex((lab) => lab.edition === edition);
  const members = labs[at];
  return (
    members && {
      ...manifest.labs[at]!,
      file: await members.file.getData(new TextWriter()).catch(refuse),
      workspace: await members.workspace.getData(new BlobWriter()).catch(refuse),
    }
  );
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
    const { manifest } = opened;
    const recordsFor = (state: State): Promise<Write[]> =>
      recordsOf(state, contents, new Transaction(repository.store, new Snapshot()), manifest.created);
    const records = await recordsFor(manifest);
    const checkpoints: Checkpoint[] = [];
    for (const saved of manifest.checkpoints)
      checkpoints.push({
        name: saved.name,
        time: saved.time,
        records: await recordsFor(stateAt(saved, manifest)),
      });
    const action = { ...newAction('Restore a backup'), alsoUndoes: [SETTINGS.id] };
    await repository.transact((transaction) => {
      watch?.signal?.throwIfAborted();
      replaceState(transaction, records);
      for (const key of transaction.keys(SETTINGS)) transaction.delete(SETTINGS, key);
      for (const document of manifest.documents) addDocument(transaction, document);
      for (const checkpoint of checkpoints) addCheckpoint(transaction, checkpoint);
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
  for (const [name, member] of members) {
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
    contents.set(name, await writer.finish());
  }
  await staging.flush();
  return contents;
}

/** Builds the backup's files and tables in a transaction on nothing, which is never committed. */
async function recordsOf(
  { entries, databases, tables, dropped }: State,
  contents: ReadonlyMap<string, Content>,
  draft: Transaction,
  created: number,
): Promise<Write[]> {
  const volume = new StoredVolume(draft, () => created);
  // A root's time is set last, as making what it holds would change it.
  for (const entry of entries.toSorted(rootsLast)) {
    const { path, kind, size: _size, member: _member, ...attributes } = entry;
    if (isRoot(path)) volume.setAttributes(path, attributes);
    else if (kind === 'directory') volume.makeDirectory(path, attributes);
    else await volume.putFile(path, contents.get(memberOf(entry))!, attributes);
  }
  const metastore = new Metastore(draft);
  for (const database of databases) metastore.putDatabase(database);
  for (const { table, partitions } of tables) {
    metastore.putTable(table);
    for (const partition of partitions) metastore.putPartition(table, partition);
  }
  for (const definition of dropped) metastore.putDropped(definition);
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
  if (scriptIn(present)?.text === script.text) {
    // A worksheet that has been closed since the backup opens again.
    if ((present.value as { closedAt?: number }).closedAt !== undefined) putDocument(transaction, document);
    return;
  }
  const id = `${document.id} (restored)`;
  const value = document.value as object;
  const renamed = 'id' in value ? { ...value, id, title: `${script.title} (restored)` } : value;
  addDocument(transaction, { ...document, id, value: renamed });
}
