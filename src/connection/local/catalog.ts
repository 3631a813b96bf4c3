import { allUserFunctions, type Metastore, type Table } from '../../engine/catalog.ts';
import type { SessionState } from '../../engine/running.ts';
import type { Catalog, TableSummary } from '../catalog.ts';

export function localCatalog(currentMetastore: () => Metastore, currentSession: () => SessionState): Catalog {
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
    listFunctions: async () => allUserFunctions(currentMetastore(), currentSession()),
    async snapshot() {
      const metastore = currentMetastore();
      const { user, database, settings, variables, userFunctions, functions } = currentSession();
      return {
        databases: metastore.databaseNames().map((name) => metastore.findDatabase(name)!),
        tables: metastore.allTables(),
        session: { user, database, settings, variables, userFunctions, functions },
      };
    },
  };
}

function summaryOf({ name, kind, temporary = false, storage, partitionColumns }: Table): TableSummary {
  return { name, kind, temporary, columns: storage.columns, partitionColumns };
}
