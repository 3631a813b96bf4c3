import type { ScanReport } from '../../execution/scan/context.ts';
import { prunePartitions } from '../../execution/scan/partitions.ts';
import { isHiddenName } from '../../hdfs/path.ts';
import type { Table } from '../../metastore/model.ts';
import { unregisteredFolders } from '../../metastore/partition-folders.ts';
import { counted, enumerate } from '../../types/wording.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';
import { localFolderNote } from './local-folder.ts';
import { tableReference } from './fixes.ts';

function whyNoFiles(table: Table, { hdfs }: NoteContext): string {
  const { location } = table.storage;
  if (!hdfs.stat(location)) return `its folder ${location} does not exist`;
  const names = hdfs.list(location).map(({ name }) => name);
  if (names.length === 0)
    return `its folder ${location} holds no files. Put files there, or use LOAD DATA or INSERT`;
  if (names.every(isHiddenName))
    return `Hive skips names that start with _ or a dot, and ${location} holds only ${enumerate(names)}`;
  const shape = table.partitionColumns.map(({ name }) => `${name}=VALUE`).join('/');
  return `it has no partitions. Hive reads only folders such as ${location}/${shape}, and not ${enumerate(names)}`;
}

/** Why a scan found no files, or passed over folders that its filter asks for. */
export function missingRowsNote({ scan, listed }: ScanReport, context: NoteContext): Note | undefined {
  const { table } = scan;
  const isPartitioned = table.partitionColumns.length > 0;
  const folders = isPartitioned ? prunePartitions(scan, unregisteredFolders(table, context)) : [];
  if (folders.length > 0) {
    return {
      cause: 'unregistered-partitions',
      message: `${counted(folders.length, 'folder')} of ${table.name}, such as ${folders[0]!.path}, ${folders.length === 1 ? 'is' : 'are'} not read: Hive reads only the partitions that the metastore knows. MSCK REPAIR TABLE adds the others.`,
      fix: {
        kind: 'run',
        label: 'Add the partitions',
        script: `MSCK REPAIR TABLE ${tableReference(table)};`,
      },
    };
  }
  if (listed > 0 || (isPartitioned && context.partitions(table).length > 0)) return undefined;
  return (
    localFolderNote(table.storage.location, context.hdfs) ?? {
      cause: 'empty-table',
      message: `${table.name} is empty: ${whyNoFiles(table, context)}.`,
    }
  );
}
