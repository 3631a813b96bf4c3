import type { ImportReport } from '../../../connection/imports.ts';
import type { ResultHandle } from '../../../connection/queries.ts';
import type { RowProgress } from '../../../connection/results.ts';
import type { Watch } from '../../../connection/watch.ts';
import { uniqueId } from '../../../engine/store.ts';
import { typeName } from '../../../engine/values.ts';
import type { WorkbenchConnection } from '../../workbench/connection.ts';

/** Makes a table in this browser of all the rows of a cluster's result. They travel as Parquet, which keeps them exact. */
export async function copyResult(
  { results, imports }: WorkbenchConnection,
  { id, columns }: ResultHandle,
  table: string,
  watch: Watch<RowProgress>,
): Promise<ImportReport> {
  const { data } = await results.export({ result: id }, 'parquet', watch);
  const request = {
    id: uniqueId(),
    source: new File([data], 'result.parquet'),
    options: { format: 'Parquet' as const },
    // Parquet does not know the length of a CHAR or VARCHAR.
    columns: columns.map(({ type }) => ('length' in type ? { type: typeName(type) } : undefined)),
  };
  return imports.create(request, table, { signal: watch.signal }).finally(() => imports.release());
}
