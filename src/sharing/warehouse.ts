import { Settings } from '../engine/catalog.ts';
import { type Hdfs, joinPath } from '../engine/file-system.ts';
import { DEFAULT_DATABASE } from '../engine/running.ts';

export const WAREHOUSE = 'hive.metastore.warehouse.dir';

export function warehouseOf(settings: ReadonlyMap<string, string>, hdfs: Hdfs): string {
  return hdfs.resolve(new Settings(settings).text(WAREHOUSE));
}

/** Where a database's new tables go. One that is still to be made has no `location`. */
export function databaseFolder(name: string, location: string | undefined, warehouse: string): string {
  return name === DEFAULT_DATABASE ? warehouse : (location ?? joinPath(warehouse, `${name}.db`));
}
