import { documentsOn, putDocument } from '../connection/local/documents.ts';
import type { SharedDocument } from '../connection/sharing.ts';
import { Metastore } from '../engine/catalog.ts';
import { type Content, stageContent, StoredVolume } from '../engine/file-system.ts';
import type { Workspace } from '../engine/running.ts';
import type { Action, Repository, Transaction } from '../engine/store.ts';
import { readShare } from './format/body.ts';
import type { Carrier } from './format/envelope.ts';
import { OPENED_SHARE } from './format/names.ts';
import type { Share, SharedSession } from './format/share.ts';

/** What a workspace remembers of the share that it was made for. */
export interface OpenedShare {
  readonly document: SharedDocument;
  readonly session: SharedSession;
}

export interface ShareSource {
  readonly bytes: Uint8Array;
  readonly carrier: Carrier;
}

/** Stores a share's bytes, and then lets `work` name them in one transaction. */
export async function withStagedContents<T>(
  repository: Repository,
  bytes: readonly Uint8Array[],
  work: (transaction: Transaction, contents: readonly Content[]) => Promise<T>,
  action?: Action,
): Promise<T> {
  const staging = repository.newStaging();
  try {
    const contents: Content[] = [];
    for (const each of bytes) contents.push(await stageContent(staging, each));
    await staging.flush();
    return await repository.transact((transaction) => work(transaction, contents), action);
  } finally {
    await staging.release();
  }
}

/** Adds the files and tables. Folders that are there already stay as they are. */
export async function putFilesAndTables(
  { entries, tables }: Pick<Share, 'entries' | 'tables'>,
  contents: readonly Content[],
  transaction: Transaction,
  clock: () => number,
): Promise<void> {
  const volume = new StoredVolume(transaction, () => Math.floor(clock()));
  for (const { path, kind, content, ...attributes } of entries) {
    if (kind === 'file') await volume.putFile(path, contents[content!]!, attributes);
    else if (!volume.stat(path)) volume.makeDirectory(path, attributes);
  }
  const metastore = new Metastore(transaction);
  for (const { table, partitions } of tables) {
    metastore.putTable(table);
    for (const partition of partitions) metastore.putPartition(table, partition);
  }
}

/** Fills a new workspace with a share, unless that has been done, as by another tab. It runs none of the script. */
export async function installShare(
  { repository, host }: Workspace,
  source: ShareSource,
): Promise<OpenedShare> {
  const find = (transaction: Transaction): OpenedShare | undefined =>
    transaction.get(documentsOn(OPENED_SHARE.shelf), OPENED_SHARE.id)?.value as OpenedShare | undefined;
  const installed = find(repository.view());
  if (installed) return installed;
  const share = readShare(source.bytes, source.carrier);
  return withStagedContents(repository, share.contents, async (transaction, contents) => {
    const value = { document: share.document, session: share.session };
    if (find(transaction)) return value;
    const volume = new StoredVolume(transaction, host.clock);
    // A new workspace has a few folders of its own.
    for (const { path, kind, content: _, ...attributes } of share.entries) {
      if (!volume.stat(path)) continue;
      if (kind === 'file') volume.remove(path);
      else volume.setAttributes(path, attributes);
    }
    for (const database of share.databases) new Metastore(transaction).putDatabase(database);
    await putFilesAndTables(share, contents, transaction, host.clock);
    for (const [id, setting] of share.settings)
      putDocument(transaction, { shelf: 'settings', id, value: setting });
    putDocument(transaction, { ...OPENED_SHARE, value });
    return value;
  });
}
