import { type ByteRanges, decodeText, decodeTexts, encodeTexts } from '../../columns/byte-ranges.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import { printerFor } from '../../types/print.ts';
import { columnDecoders } from '../delimited/column-decoders.ts';
import { dialectOf } from '../delimited/dialect.ts';
import { createValueDecoder } from '../delimited/field-decoder.ts';
import { byEntry, printAll } from '../delimited/field-encoder.ts';
import { allFields, fieldAt } from '../delimited/fields.ts';
import { isBlank, lineFindings } from '../delimited/irregular-lines.ts';
import { joinLines } from '../delimited/join.ts';
import { type Finding, type FindingKind, findingsAt } from '../finding.ts';
import type { FileLayout } from '../format.ts';
import type { LineCodec, LineDecoder, RowEncoder } from '../row-codec.ts';
import { CsvCutter, type CsvDialect, type CsvTable } from './csv-cutter.ts';

function csvDialectOf({ properties }: FileLayout): CsvDialect {
  const first = (key: string): string | undefined => Array.from(properties.get(key) ?? '')[0];
  return {
    separator: first('separatorChar') ?? ',',
    quote: first('quoteChar') ?? '"',
    escape: first('escapeChar') ?? '"',
  };
}

function irregularities(table: CsvTable, lines: ByteRanges, expected: number, separator: string): Finding[] {
  const { firstFields, fieldEnds } = table;
  const unclosed = new Set(table.unclosed);
  const classify = (row: number): FindingKind | undefined => {
    const [first, count] = [firstFields[row]!, firstFields[row + 1]! - firstFields[row]!];
    if (unclosed.has(row)) return 'quoted-line-break';
    if (isBlank(table, row)) return 'blank-line';
    if (count < expected) return 'too-few-fields';
    return fieldEnds[first + count - 1]! - fieldEnds[first + expected - 1]! > count - expected
      ? 'too-many-fields'
      : undefined;
  };
  const lineAt = (row: number): string => decodeText(lines.bytes, lines.starts[row], lines.ends[row]);
  return lineFindings(table, expected, classify, lineAt, separator);
}

function createDecoder(layout: FileLayout): LineDecoder {
  const dialect = csvDialectOf(layout);
  const { separator } = dialect;
  // Left at its default, the escape character is a double quote for writing but a backslash for reading.
  const cutter = new CsvCutter(dialect.escape === '"' ? { ...dialect, escape: '\\' } : dialect);
  const decodeColumns = columnDecoders(layout, (type) => createValueDecoder(type, dialectOf(new Map())));
  return {
    separator,
    readsQuotes: true,
    decode(lines, columns) {
      const table = cutter.cut(lines);
      const findings = irregularities(table, lines, layout.columns.length, separator);
      const lineAt = (row: number): string => decodeText(lines.bytes, lines.starts[row], lines.ends[row]);
      if (dialect.escape === '\\' || dialect.escape === '"')
        findings.push(...findingsAt('lost-backslash', table.strayEscapes, lineAt));
      return decodeColumns(
        { length: table.length, findings, fieldsOf: (column) => fieldAt(table, column, 1) },
        columns,
      );
    },
    fieldsOf: (line) => decodeTexts(allFields(cutter.cut(encodeTexts([line])))),
  };
}

/** Every value is quoted, and NULL is nothing at all. */
function createEncoder(layout: FileLayout): RowEncoder {
  const { separator, quote, escape } = csvDialectOf(layout);
  const escaped = (text: string): string =>
    text.includes(quote) || text.includes(escape)
      ? Array.from(text, (each) => (each === quote || each === escape ? escape + each : each)).join('')
      : text;
  const encoders = layout.columns.map(({ type }) => {
    const print = printerFor(type);
    return byEntry((values) => printAll(values, (value) => quote + escaped(print(value)) + quote));
  });
  return (batch) =>
    joinLines(
      encoders.map((encode, i) => encode(batch.column(i))),
      encodeUtf8(separator),
      new Uint8Array(),
    );
}

/** OpenCSVSerde. */
export const csvCodec: LineCodec = { createDecoder, createEncoder };
