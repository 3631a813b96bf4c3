// Notes on statements that create, alter and drop tables.
import type { Table } from '../../metastore/model.ts';
import type { HiveError, Span } from '../../types/error.ts';
import { type Field, typeName } from '../../types/type.ts';
import { counted, enumerate } from '../../types/wording.ts';
import type { NoteMakers } from '../context.ts';
import { misspeltPropertyNote } from './misspelt-properties.ts';

export type TableFact = Readonly<
  | { kind: 'properties'; keys: readonly string[] }
  | { kind: 'csv-serde-strings'; declared: readonly Field[] }
  | { kind: 'location-is-a-file' | 'files-left-as-they-were'; location: string }
  | { kind: 'nothing-to-compact' }
  | { kind: 'columns-without-cascade'; partitions: number }
  | { kind: 'cascade-without-change'; table: Table; partitions: number }
  | { kind: 'external-in-lower-case'; table: Table }
  | { kind: 'partition-value-respelled'; column: string; written: string; read: string; span: Span }
  | { kind: 'stray-folders'; table: Table; paths: readonly string[] }
  | { kind: 'nothing-to-drop'; name: string; error: HiveError }
  | { kind: 'drop-removed-files'; table: Table; files: number }
  | { kind: 'folder-kept'; path: string; holdsHome: boolean }
>;

export function explainStrayFolders(table: Table, paths: readonly string[]): string {
  const shape = table.partitionColumns.map(({ name }) => `${name}=VALUE`).join('/');
  return `A partition's files lie in a folder named ${shape}, and ${enumerate(paths)} ${paths.length === 1 ? 'does' : 'do'} not fit. Rename or move, or use ALTER TABLE ... ADD PARTITION ... LOCATION.`;
}

export const TABLE_NOTES: NoteMakers<TableFact> = {
  properties: ({ keys }) => keys.map(misspeltPropertyNote),
  'csv-serde-strings': ({ kind, declared }) => {
    const changed = declared.filter(({ type }) => type.kind !== 'string');
    const [first] = changed;
    return (
      first && {
        cause: kind,
        message: `OpenCSVSerde reads every column as STRING, ${enumerate(changed.map(({ name }) => name))} too, so '10' sorts before '9'. In queries, write CAST(${first.name} AS ${typeName(first.type).toUpperCase()}).`,
      }
    );
  },
  'location-is-a-file': ({ kind, location }) => ({
    cause: kind,
    message: `${location} is a file. Skep reads it, but Hive wants LOCATION to name the folder that holds the files.`,
  }),
  'files-left-as-they-were': ({ kind, location }) => ({
    cause: kind,
    message: `ALTER TABLE changes only the metastore: the files in ${location} were neither moved nor converted.`,
  }),
  'nothing-to-compact': ({ kind }) => ({
    cause: kind,
    message:
      'There is nothing to compact: Skep rewrites the files that UPDATE and DELETE change, where Hive adds delta files.',
  }),
  'columns-without-cascade': ({ kind, partitions }) => ({
    cause: kind,
    message: `Without CASCADE, the new columns are NULL in the ${counted(partitions, 'partition')} there already, even after they are written again.`,
  }),
  'cascade-without-change': ({ table, partitions }) => ({
    cause: 'columns-without-cascade',
    message: `${table.name} has these columns already, so CASCADE did nothing, and left the old columns to ${counted(partitions, 'partition')}. Run it without CASCADE, and with PARTITION (${table.partitionColumns.map(({ name }) => name).join(', ')}) after the table's name.`,
  }),
  'external-in-lower-case': ({ kind, table }) => ({
    cause: kind,
    message: `Hive looks only at the key 'EXTERNAL' in capitals, so ${table.name} is still ${table.kind}.`,
  }),
  'partition-value-respelled': ({ kind, column, written, read, span }) => ({
    cause: kind,
    message: `Without quotes ${written} is a number, so the partition is ${column}=${read}. For ${column}=${written}, write '${written}'.`,
    span,
    fix: { kind: 'edit', label: 'Put it in quotes', span, text: `'${written}'` },
  }),
  'stray-folders': ({ table, paths }) => ({
    cause: 'stray-folder',
    message: explainStrayFolders(table, paths),
  }),
  'nothing-to-drop': ({ kind, name, error }) => ({
    cause: kind,
    message: `There is no ${name} to drop, and Hive says OK all the same. ${error.explanation}`,
    span: error.span,
  }),
  'drop-removed-files': ({ kind, table, files }) => ({
    cause: kind,
    message: `${table.name} was not EXTERNAL, so ${table.storage.location} and its ${counted(files, 'file')} went to the trash with it.`,
  }),
  'folder-kept': ({ kind, path, holdsHome }) => ({
    cause: kind,
    message: `${path} was kept, though Hive would remove it, and ${holdsHome ? 'your home folder' : 'the files of another database'} with it.`,
  }),
};
