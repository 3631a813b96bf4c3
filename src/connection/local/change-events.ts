import { FILE_FAMILIES } from '../../engine/hdfs/stored-volume.ts';
import { collectionPath } from '../../engine/storage/collection.ts';
import type { Change } from '../../engine/storage/snapshot.ts';
import type { ConnectionEvent } from '../connection.ts';
import { DOCUMENTS } from './documents.ts';

/** What the views need to hear of one commit. */
export function eventsFor(changes: readonly Change[]): ConnectionEvent[] {
  const kinds = new Set<'files' | 'catalog'>();
  const shelves = new Map<string, string[]>();
  for (const { collection, key } of changes) {
    const [family, shelf = ''] = collectionPath(collection);
    if (family !== DOCUMENTS) kinds.add(FILE_FAMILIES.includes(family) ? 'files' : 'catalog');
    else if (shelves.has(shelf)) shelves.get(shelf)!.push(key);
    else shelves.set(shelf, [key]);
  }
  return [
    ...Array.from(kinds, (kind) => ({ kind })),
    ...Array.from(shelves, ([shelf, ids]) => ({ kind: 'documents' as const, shelf, ids })),
  ];
}
