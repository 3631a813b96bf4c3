import { parentOf } from '../../hdfs/path.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import type { Storage, Table } from '../../metastore/model.ts';
import type { StatementContext } from '../context.ts';
import { folderAsTable, selectFrom } from '../own-query.ts';
import { discard } from '../table-files.ts';
import { writeQueryInto } from '../write/insert.ts';

/** Hive trusts files to be a table's buckets if they are named so: `000000_0`, `000001_0`, each at most once. */
export function needsBucketing(files: readonly FileStatus[], { buckets }: Storage): boolean {
  if (!buckets) return false;
  const numbers = files.map(({ name }) => Number(/^(\d+)_\d+/.exec(name)?.[1]));
  return !numbers.every((number) => number < buckets.count) || new Set(numbers).size < numbers.length;
}

/** Since Hive 3, other files are not moved: their rows are dealt into the buckets, as by an INSERT. */
export async function loadIntoBuckets(
  files: readonly FileStatus[],
  table: Table,
  storage: Storage,
  context: StatementContext,
): Promise<void> {
  for (const { path } of files) {
    const rows = selectFrom(folderAsTable(table, { ...storage, location: path }), ['*'], context);
    await writeQueryInto(folderAsTable(table, storage), rows, context, { overwrite: false });
    // A source in the table's own folder would count twice.
    if (parentOf(path) === storage.location) discard(path, table, context);
  }
  context.note({
    cause: 'load-into-buckets',
    message: `${table.name} has buckets, so LOAD read the rows and wrote them anew, as Hive 3 does; the source stays where it is. Hive 2 would refuse.`,
  });
}
