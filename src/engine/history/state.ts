import { extentsOf, FILE_FAMILIES } from '../hdfs/stored-volume.ts';
import { METASTORE_FAMILIES } from '../metastore/metastore.ts';
import { collectionPath } from '../storage/collection.ts';
import type { RecordAddress, Write } from '../storage/store.ts';
import type { Transaction } from '../storage/transaction.ts';

/** Files and the metastore: all that undo, checkpoints and a restore replace. Worksheets are not among them. */
const STATE_FAMILIES = [...FILE_FAMILIES, ...METASTORE_FAMILIES];

export function isState({ collection }: RecordAddress): boolean {
  return STATE_FAMILIES.includes(collectionPath(collection)[0]);
}

export function readState(transaction: Transaction): Write[] {
  return transaction.recordsOf(STATE_FAMILIES);
}

/** Replaces all files and tables. It bypasses `Hdfs` and its cache of directories, so use none in this transaction. */
export function replaceState(transaction: Transaction, records: readonly Write[]): void {
  for (const { collection, key } of readState(transaction)) transaction.write({ collection, key });
  for (const record of records) transaction.write(record);
}

export function blocksOf(records: readonly Write[]): string[] {
  return [...new Set(records.flatMap(({ entry }) => entry?.blocks ?? []))];
}

/** The size of the blocks that these records use, as far as they use them, but for those in `counted`. */
export function bytesHeld(records: readonly Write[], counted: ReadonlySet<string>): number {
  const sizes = new Map<string, number>();
  for (const { block, offset, size } of records.flatMap(extentsOf)) {
    if (!counted.has(block)) sizes.set(block, Math.max(sizes.get(block) ?? 0, offset + size));
  }
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}
