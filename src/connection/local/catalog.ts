import type { Metastore } from '../../engine/metastore/metastore.ts';
import type { Table } from '../../engine/metastore/model.ts';
import type { Catalog, TableSummary } from '../catalog.ts';

export function localCatalog(currentMetastore: () => Metastore): Catalog {
  return {
    listDatabases: async () => currentMetastore().databaseNames(),
    async listTables(database) {
      const metastore = currentMetastore();
      return metastore.tableNames(database).map((name) => summaryOf(metastore.findTable(database, name)!));
    },
    describeTable: async (database, name) => currentMetastore().findTable(database, name),
    async listPartitions(database, name) {
      const metastore = currentMetastore();
      const table = metastore.findTable(database, name);
      return table ? metastore.partitions(table) : [];
    },
  };
}

function summaryOf({ name, kind, temporary = false, storage, partitionColumns }: Table): TableSummary {
  return { name, kind, temporary, columns: storage.columns, partitionColumns };
}
