// Notes on statements that put rows or files into a table or a folder.
import { fileKindOf } from '../../formats/registry.ts';
import { isLocal, nameOf } from '../../hdfs/path.ts';
import type { Table } from '../../metastore/model.ts';
import { runFix } from '../../types/error.ts';
import { counted, enumerate } from '../../types/wording.ts';
import type { NoteMakers } from '../context.ts';
import type { Note } from '../note.ts';
import { dfsCommand } from '../dfs-command.ts';

/** A file's format and its table's. Text has no name here. */
interface FormatMismatch {
  readonly path: string;
  readonly found?: string;
  readonly wanted?: string;
}

export type LoadFact = Readonly<
  | ({ kind: 'load-wrong-format' } & FormatMismatch)
  | { kind: 'load-as-insert'; table: Table; dynamicColumns: readonly string[]; hasInputFormat: boolean }
  | { kind: 'load-moved-file'; paths: readonly string[]; location: string }
  /** A twin has the very bytes of a file that the table had. */
  | { kind: 'load-added-copy'; files: readonly { path: string; isTwin: boolean }[] }
  | { kind: 'rows-written'; table: Table }
  | { kind: 'partition-has-old-columns'; columns: readonly string[] }
  | { kind: 'directory-replaced'; path: string; names: readonly string[] }
>;

export function explainFormatMismatch({ path, found, wanted }: FormatMismatch): string {
  return `${path} is ${found ?? 'text'}, and the table is stored as ${wanted ?? 'text'}. LOAD converts nothing: load the file into a table STORED AS ${found?.toUpperCase() ?? 'TEXTFILE'}, then copy its rows with INSERT ... SELECT.`;
}

function skippedLinesNote({ name, properties, storage }: Table): Note | undefined {
  const key = ['skip.header.line.count', 'skip.footer.line.count'].find(
    (each) => Number(properties.get(each)) > 0,
  );
  if (!key || fileKindOf(storage.inputFormat) !== 'text') return undefined;
  return {
    cause: 'written-rows-skipped',
    message: `${name} has ${key}, but INSERT writes only rows, so queries will skip real rows of each new file. Insert into a table without that property.`,
  };
}

export const LOAD_NOTES: NoteMakers<LoadFact> = {
  'load-wrong-format': (fact) => ({ cause: fact.kind, message: explainFormatMismatch(fact) }),
  'load-as-insert': ({ kind, table, dynamicColumns, hasInputFormat }) => {
    const reason =
      dynamicColumns.length > 0
        ? `The last fields of each row give ${enumerate(dynamicColumns)}`
        : hasInputFormat
          ? 'INPUTFORMAT was given'
          : `${table.name} has buckets`;
    return {
      cause: kind,
      message: `${reason}, so the rows were read and inserted, as Hive 3 does. The files stay where they were.`,
    };
  },
  'load-moved-file': ({ kind, paths, location }) => ({
    cause: kind,
    message: `LOAD moved ${paths.length === 1 ? paths[0] : counted(paths.length, 'file')} into ${location}; no copy stays behind. Only LOAD DATA LOCAL copies.`,
  }),
  'load-added-copy': ({ kind, files }) => {
    const paths = files.flatMap(({ path, isTwin }) => (isTwin ? path : []));
    if (paths.length === 0) {
      return {
        cause: kind,
        message: `The table already had another file of that name, and now has ${enumerate(files.map(({ path }) => nameOf(path)))} too. If this is a new version, the old rows are still there: LOAD ... OVERWRITE replaces all the files of a table.`,
      };
    }
    const command = dfsCommand('-rm', paths);
    return {
      cause: kind,
      message: `The table already had the same data, and now has it again as ${enumerate(paths.map(nameOf))}, so those rows are there twice. LOAD adds to a table, unless it says OVERWRITE.`,
      fix: command ? runFix(command, `Remove the ${paths.length === 1 ? 'copy' : 'copies'}`) : undefined,
    };
  },
  'rows-written': ({ table }) => skippedLinesNote(table),
  'partition-has-old-columns': ({ kind, columns }) => ({
    cause: kind,
    message: `${enumerate(columns)} will read as NULL in the partitions made before ADD COLUMNS, although the values were written. Drop those partitions and insert again, or add columns with CASCADE.`,
  }),
  'directory-replaced': ({ kind, path, names }) => ({
    cause: kind,
    message: `INSERT OVERWRITE DIRECTORY replaces all that a folder holds: ${enumerate(names)} ${isLocal(path) ? 'had to go' : 'went to the trash'}. Name a new folder for the result.`,
  }),
};
