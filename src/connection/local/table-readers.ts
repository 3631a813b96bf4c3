import { type Metastore, qualifiedName } from '../../engine/catalog.ts';
import { isHiddenName, lineageOf, nameOf } from '../../engine/file-system.ts';
import type { TableReader } from '../files.ts';

export function tablesReading(metastore: Metastore, paths: readonly string[]): TableReader[] {
  const chosen = new Set(paths);
  const holders = new Set(paths.flatMap(foldersThatShow));
  return metastore.allTables().flatMap((table): TableReader[] => {
    if (table.kind === 'view') return [];
    const home = table.storage.location;
    const isPartitioned = table.partitionColumns.length > 0;
    const read = isPartitioned ? metastore.partitions(table).map(({ storage }) => storage.location) : [home];
    const isChosen = (location: string): boolean => lineageOf(location).some((up) => chosen.has(up));
    if ([home, ...read].some(isChosen)) return [{ table: qualifiedName(table), reads: 'folder' }];
    return read.some((location) => holders.has(location))
      ? [{ table: qualifiedName(table), reads: 'file' }]
      : [];
  });
}

/** The folders above a path in which a table would see it. */
function foldersThatShow(path: string): string[] {
  const lineage = lineageOf(path);
  const hidden = lineage.findIndex((up) => isHiddenName(nameOf(up)));
  return lineage.slice(1, hidden < 0 ? undefined : hidden + 1);
}
