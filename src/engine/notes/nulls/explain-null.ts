import { valueAt } from '../../columns/vector.ts';
import { readingOf } from '../../execution/scan/table-files.ts';
import { dialectOf } from '../../formats/delimited/dialect.ts';
import type { FileLayout, SourceLine } from '../../formats/format.ts';
import { isWithin } from '../../hdfs/path.ts';
import type { Table } from '../../metastore/model.ts';
import { quoteText } from '../../syntax/quote.ts';
import { decodeUtf8 } from '../../types/bytes.ts';
import { counted } from '../../types/wording.ts';
import type { NoteContext } from '../context.ts';
import { misfitReason, shownType } from '../files/misfit-reason.ts';

/** Where a value was read from. */
export interface CellAddress {
  readonly table: Table;
  readonly path: string;
  /** Among the rows of that file, from 0. */
  readonly row: number;
  /** Among the table's stored columns. */
  readonly column: number;
}

export interface CellSource {
  /** From 1, header lines included. */
  readonly lineNumber: number;
  readonly line: string;
  /** Why the value is NULL; nothing if it is not. */
  readonly reason?: string;
}

function whyNull({ text, fields }: SourceLine, index: number, { columns, properties }: FileLayout): string {
  const [column, field] = [columns[index], fields[index]];
  if (!column)
    return "The column was added after this partition was made, so the partition's files are read without it.";
  if (text === '') return 'The line is empty.';
  if (fields.length === 0) return 'The SerDe cannot read this line.';
  if (field === undefined)
    return `The line has only ${counted(fields.length, 'field')}, and ${column.name} is number ${index + 1}.`;
  if (field === null) return `The line gives no value for ${column.name}.`;
  if (field === decodeUtf8(dialectOf(properties).nullText))
    return `The field is ${quoteText(field)}, which stands for NULL in this table.`;
  if (field === '') return `The field is empty, which is no ${shownType(column.type)}.`;
  return `${quoteText(field)} does not fit ${shownType(column.type)}. ${misfitReason(column, [field]).text}`;
}

/** The line of a text file behind a value, and why that is NULL. Nothing for another format, or a row that is gone. */
export async function explainNull(
  { table, path, row, column }: CellAddress,
  context: NoteContext,
): Promise<CellSource | undefined> {
  const status = context.hdfs.stat(path);
  if (status?.kind !== 'file') return undefined;
  const partition = context.partitions(table).find(({ storage }) => isWithin(status.path, storage.location));
  const reading = readingOf(table, (partition ?? table).storage, context);
  const { reader, read } = await context.cache.startScan(context.hdfs, [column])({
    status,
    partition,
    reading,
  });
  try {
    for (let split = 0, place = row; reader.lines && split < reader.splitCount; split++) {
      await context.checkpoint();
      const { length, vectors } = await read(split);
      if (place < length) {
        const line = await reader.lines.line(split, place);
        const reason =
          valueAt(vectors[0]!, place) === null ? whyNull(line, column, reading.layout) : undefined;
        return { lineNumber: reader.lines.headerLines + row + 1, line: line.text, reason };
      }
      place -= length;
    }
    return undefined;
  } finally {
    reader.release?.();
  }
}
