import { changesDefinition, DROPPED_FAMILY, METASTORE_FAMILIES } from '../../engine/catalog.ts';
import { FILE_FAMILIES } from '../../engine/file-system.ts';
import { type Change, collectionPath, STEPS } from '../../engine/store.ts';
import type { ConnectionEvent } from '../connection.ts';
import { DOCUMENTS } from './documents.ts';

/** What the views need to hear of one commit. */
export function eventsFor(changes: readonly Change[]): ConnectionEvent[] {
  const kinds = new Set<'files' | 'catalog' | 'table-contents' | 'history'>();
  const shelves = new Map<string, string[]>();
  for (const change of changes) {
    const { collection, key, before, after } = change;
    const [family, shelf = ''] = collectionPath(collection);
    // An undo may bring back a temporary table, which is in no commit.
    if (collection === STEPS.id && before && after) kinds.add('catalog');
    if (FILE_FAMILIES.includes(family) || family === DROPPED_FAMILY) kinds.add('files');
    else if (METASTORE_FAMILIES.includes(family))
      kinds.add(changesDefinition(change) ? 'catalog' : 'table-contents');
    else if (family !== DOCUMENTS) kinds.add('history');
    else if (shelves.has(shelf)) shelves.get(shelf)!.push(key);
    else shelves.set(shelf, [key]);
  }
  return [
    ...Array.from(kinds, (kind) => ({ kind })),
    ...Array.from(shelves, ([shelf, ids]) => ({ kind: 'documents' as const, shelf, ids })),
  ];
}
