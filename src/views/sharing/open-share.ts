import { addShare, openShare, removeOldShares, removeShare } from '../../browser/shares/library.ts';
import {
  type Carrier,
  type Envelope,
  MAX_UNPACKED_BYTES,
  readEnvelope,
  tooLarge,
} from '../../sharing/format/envelope.ts';
import { readFragment } from '../../sharing/format/link.ts';
import { addressOfShare } from './address.ts';
import { SHARED_DOCUMENT, shelve, showOnArrival } from './shelved-documents.ts';

/** Set for the page that follows, if the share has been opened in this browser before. */
export const REOPENED_KEY = 'skep.share-reopened';

/** Gives the share a workspace, and the address of that. Nothing stays of a share that cannot be read. */
async function takeIn(envelope: Envelope, carrier: Carrier): Promise<string> {
  const { id } = envelope;
  const isKnown = await addShare(envelope, carrier);
  try {
    const { connection, opened } = (await openShare(id))!;
    await shelve(connection, SHARED_DOCUMENT, opened.document).finally(() => connection.close());
    if (isKnown) sessionStorage.setItem(REOPENED_KEY, id);
    await removeOldShares().catch(console.warn);
    return addressOfShare(id, showOnArrival(SHARED_DOCUMENT, opened.document));
  } catch (error) {
    if (!isKnown) await removeShare(id);
    throw error;
  }
}

function load(address: string, how: 'assign' | 'replace'): void {
  const isThere = address.startsWith(`${location.pathname}${location.search}#`);
  location[how](address);
  if (isThere) location.reload();
}

/** It takes the link's place in the tab's history, so Back leads to the page before. */
export async function followLink(): Promise<void> {
  load(await takeIn(readFragment(location.hash), 'link'), 'replace');
}

export async function openShareFile(file: File): Promise<void> {
  // DEFLATE adds a little to what it cannot pack.
  if (file.size > 1.01 * MAX_UNPACKED_BYTES) throw tooLarge('file');
  load(await takeIn(readEnvelope(new Uint8Array(await file.arrayBuffer()), 'file'), 'file'), 'assign');
}
