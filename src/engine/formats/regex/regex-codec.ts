import { decodeTexts, encodeTexts, NULL_END } from '../../columns/byte-ranges.ts';
import { valuesOf } from '../../columns/vector.ts';
import { javaPattern } from '../../types/java/regex.ts';
import { executionError } from '../../types/error.ts';
import { printerFor } from '../../types/print.ts';
import { type HiveType, isIntegral, isPrimitive, typeName } from '../../types/type.ts';
import { columnDecoders } from '../delimited/column-decoders.ts';
import { dialectOf } from '../delimited/dialect.ts';
import type { FieldDecoder } from '../delimited/draft.ts';
import { createValueDecoder } from '../delimited/field-decoder.ts';
import { joinTextLines } from '../delimited/join.ts';
import { findingsAt } from '../finding.ts';
import type { FileLayout } from '../format.ts';
import { type LineCodec, type LineDecoder, type RowEncoder, serdeError } from '../row-codec.ts';

const POINT = 0x2e;

/** This SerDe uses Java's own parsers: an integer has no fraction, and whatever is not `true` is false. */
function groupDecoder(type: HiveType): FieldDecoder {
  const decode = createValueDecoder(type, dialectOf(new Map()));
  if (type.kind === 'boolean') {
    return (fields) =>
      decode(
        encodeTexts(decodeTexts(fields).map((text) => (text === null ? null : String(/^true$/i.test(text))))),
      );
  }
  if (!isIntegral(type)) return decode;
  return (fields) => {
    const { bytes, starts } = fields;
    if (!bytes.includes(POINT)) return decode(fields);
    const fractions: number[] = [];
    const ends = fields.ends.map((end, row) =>
      end > 0 && bytes.subarray(starts[row], end).includes(POINT) && fractions.push(row) ? NULL_END : end,
    );
    const decoded = decode({ ...fields, ends });
    return { ...decoded, misfits: [...decoded.misfits, ...fractions].sort((a, b) => a - b) };
  };
}

function createDecoder(layout: FileLayout): LineDecoder {
  const { properties, columns: fields } = layout;
  const source = properties.get('input.regex');
  if (source === undefined) throw serdeError('This table does not have serde property "input.regex"!');
  const unread = fields.find(({ type }) => !isPrimitive(type) || type.kind === 'binary');
  if (unread) {
    throw serdeError(
      `RegexSerDe doesn't allow column ${unread.name} with type ${typeName(unread.type)}`,
      'Make the column a STRING, and use split or CAST in the query.',
    );
  }
  const ignoresCase = properties.get('input.regex.case.insensitive')?.toLowerCase() === 'true';
  const { whole, groups } = javaPattern(`(?s${ignoresCase ? 'i' : ''})${source}`);
  const groupOf = (match: RegExpExecArray | null, column: number): string | null =>
    match?.[groups[column + 1]!] ?? null;
  const decodeColumns = columnDecoders(layout, groupDecoder);
  return {
    decode(records, columns) {
      if (groups.length - 1 !== fields.length) {
        throw serdeError(
          "Number of matching groups doesn't match the number of columns",
          `input.regex has ${groups.length - 1} groups and the table has ${fields.length} columns. Write (?: for a group that is no column.`,
        );
      }
      const lines = decodeTexts(records);
      const matches = lines.map((line) => whole.exec(line ?? ''));
      const unmatched = [...matches.keys()].filter((row) => matches[row] === null);
      const findings = findingsAt('unreadable-line', unmatched, (row) => lines[row] ?? '', {
        detail: 'does not match input.regex from its start to its end',
      });
      return decodeColumns(
        {
          length: lines.length,
          findings,
          fieldsOf: (column) => encodeTexts(matches.map((match) => groupOf(match, column))),
        },
        columns,
      );
    },
    fieldsOf(line) {
      const match = whole.exec(line);
      return match ? fields.map((_, column) => groupOf(match, column)) : [];
    },
  };
}

/** Fills in the `%1$s` and `%s` of `output.format.string`. */
function createEncoder({ properties, columns }: FileLayout): RowEncoder {
  const format = properties.get('output.format.string');
  if (format === undefined)
    throw serdeError(
      'Cannot write data into table because "output.format.string" is not specified in serde properties of the table.',
    );
  const printers = columns.map(({ type }) => printerFor(type));
  return (batch) => {
    const texts = printers.map((print, i) =>
      valuesOf(batch.column(i)).map((value) => (value === null ? 'null' : print(value))),
    );
    const lineOf = (row: number): string => {
      let next = 0;
      return format.replace(/%%|%(?:(\d+)\$)?s/g, (mark, place?: string) => {
        const text = mark === '%%' ? '%' : texts[place ? Number(place) - 1 : next++]?.[row];
        if (text === undefined) throw serdeError(`Format specifier '${mark}' has no column`);
        return text;
      });
    };
    return joinTextLines(Array.from({ length: batch.length }, (_, row) => lineOf(row)));
  };
}

export const contribRegexCodec: LineCodec = { createDecoder, createEncoder };

export const regexCodec: LineCodec = {
  createDecoder,
  createEncoder() {
    throw executionError(
      "java.lang.UnsupportedOperationException: Regex SerDe doesn't support the serialize() method",
      {
        explanation:
          'A RegexSerDe table can only be read. Fill it with LOAD DATA, or insert into a table of another format.',
      },
    );
  },
};
