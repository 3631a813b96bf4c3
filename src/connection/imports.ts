import type { Field } from '../engine/values.ts';
import type { ByteProgress } from './files.ts';
import type { TextRow } from './queries.ts';
import type { Watch } from './watch.ts';

export type ImportFormat = 'CSV' | 'JSON' | 'XML' | 'xlsx' | 'Parquet' | 'ORC' | 'Avro';
export type DecimalMark = '.' | ',';
export type DateOrder = 'dmy' | 'mdy' | 'ymd';

/** How to read a file. Whatever is left out is worked out from the file. */
export interface ReadOptions {
  readonly format?: ImportFormat;
  readonly encoding?: string;
  readonly delimiter?: string;
  /** Empty if quotes are ordinary text. */
  readonly quote?: string;
  /** What stands before a quote inside quotes. */
  readonly escape?: string;
  /** What a line of comment starts with. Empty if no line is one. */
  readonly comment?: string;
  /** A sheet's name, or the path to the records of JSON or XML. */
  readonly part?: string;
  /** How many lines lie above the table. */
  readonly skipRows?: number;
  readonly header?: boolean;
  /** What the row below the header is. */
  readonly secondRow?: 'data' | 'skip' | 'names' | 'join';
  /** How many rows at the end are not data. */
  readonly skipFooter?: number;
  /** For rows with more fields than the header. */
  readonly longRows?: 'keep' | 'skip';
  /** Removes the spaces around text. */
  readonly trim?: boolean;
  /** Reads NA, n/a, a dash and the like as NULL, where the rest of the column is not text. */
  readonly missingAsNull?: boolean;
  /** In which columns the text of JSON or a workbook may be read as numbers or dates: `mixed` ones hold both. */
  readonly convertText?: 'none' | 'mixed' | 'all';
  /** These two settle only the columns that can be read either way. */
  readonly decimalMark?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** A year of two digits is this one or one of the 99 after it. */
  readonly firstYear?: number;
}

/** A few cells, as a choice would read them. */
export interface ChoicePreview {
  readonly headings?: readonly string[];
  readonly rows: readonly { readonly cells: readonly string[]; readonly isLeftOut?: boolean }[];
}

export interface Choice {
  readonly label: string;
  readonly options: ReadOptions;
  /** The choices of a question have one. */
  readonly preview?: ChoicePreview;
}

/** Something that the file leaves open. No table is made until one of the choices is among the options. */
export interface Question {
  readonly message: string;
  /** Until one is chosen, the file is read as the first says. */
  readonly choices: readonly Choice[];
}

/** A decision that was taken for the user. */
export interface ImportNote {
  readonly cause: string;
  readonly message: string;
  readonly alternative?: Choice;
}

export interface ImportColumn {
  readonly name: string;
  /** As in HiveQL. */
  readonly type: string;
}

/** By position, what to use instead of the names and types that were worked out. */
export type ColumnEdits = readonly (Partial<ImportColumn> | undefined)[];

export interface ImportRequest {
  /** Chosen by the caller. The file is read only once for requests with the same id and options. */
  readonly id: string;
  /** A path, or a file from the computer. */
  readonly source: string | File;
  readonly options: ReadOptions;
  readonly columns?: ColumnEdits;
}

/** The table that a request would make. */
export interface Inspection {
  /** The options in force, with those that were worked out. */
  readonly options: ReadOptions;
  /** The values that `part` may take. */
  readonly parts: readonly string[];
  readonly fields: readonly Field[];
  /** The fields, with their types as Hive names them. */
  readonly columns: readonly ImportColumn[];
  /** The names that the columns have without any edits. */
  readonly ownNames: readonly string[];
  readonly rowCount: number;
  readonly firstRows: readonly TextRow[];
  readonly questions: readonly Question[];
  readonly notes: readonly ImportNote[];
  /** Why the edited columns cannot be used, as far as the first rows show. */
  readonly problem?: string;
}

export interface ImportReport extends Pick<Inspection, 'columns' | 'rowCount' | 'notes'> {
  /** The CREATE TABLE that was run. */
  readonly statement: string;
}

/** Upload Table. */
export interface Imports {
  /** Reads the whole file, and changes nothing. */
  inspect(request: ImportRequest, watch?: Watch<ByteProgress>): Promise<Inspection>;
  /** Makes and fills `table`, which may be `database.table`, in one transaction. */
  create(request: ImportRequest, table: string, watch?: Watch<ByteProgress>): Promise<ImportReport>;
  /** Frees what is remembered of the last file. */
  release(): Promise<void>;
}
