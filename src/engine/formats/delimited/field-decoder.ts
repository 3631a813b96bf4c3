import { type ByteRanges, decodeTexts, longestOf } from '../../columns/byte-ranges.ts';
import { TextBuilder } from '../../columns/text-builder.ts';
import { boxedVector, storageFor, vectorOf } from '../../columns/vector.ts';
import { INTEGER_LIMITS } from '../../types/parse-number.ts';
import { fieldParserFor, type Parser } from '../../types/parse.ts';
import {
  type HiveType,
  isDateOrTimestamp,
  isPrimitive,
  isText,
  type PrimitiveType,
} from '../../types/type.ts';
import { complexDecoder } from './complex-decoder.ts';
import { dialectParser, isMisreadTime } from './dialect-parser.ts';
import type { Dialect } from './dialect.ts';
import { bulkParser, completeDraft, type Draft, type FieldDecoder, unreadDraft } from './draft.ts';
import { unescapeFields } from './escapes.ts';
import { withNulls } from './fields.ts';
import { readExact, readFloating } from './read-numbers.ts';
import { readDates, readTimestamps } from './read-times.ts';

const SPACE = 0x20;

/** Cuts each value to a number of characters. A CHAR also loses its trailing spaces. */
function cutToLength(fields: ByteRanges, limit: number, trims: boolean, cut: number[]): ByteRanges {
  if (!trims && longestOf(fields) <= limit) return fields;
  const { bytes, starts, length } = fields;
  const ends = fields.ends.slice(0, length);
  for (let row = 0; row < length; row++) {
    const start = starts[row]!;
    let end = ends[row]!;
    while (trims && end > start && bytes[end - 1] === SPACE) end--;
    if (end - start > limit) {
      let at = start;
      for (let left = limit; at < end && ((bytes[at]! & 0xc0) === 0x80 || left-- > 0); ) at++;
      if (at < end) cut.push(row);
      end = at;
      while (trims && end > start && bytes[end - 1] === SPACE) end--;
    }
    ends[row] = end;
  }
  return { bytes, starts, ends, length };
}

function textDecoder(type: PrimitiveType, { escape }: Dialect): FieldDecoder {
  const builder = new TextBuilder();
  return (fields) => {
    const cut: number[] = [];
    const plain = escape === undefined ? fields : unescapeFields(fields, escape);
    return {
      vector: builder.build(
        'length' in type ? cutToLength(plain, type.length, type.kind === 'char', cut) : plain,
      ),
      misfits: [],
      cut,
    };
  };
}

function binaryDecoder(parse: Parser): FieldDecoder {
  return (fields) => {
    const values = decodeTexts(fields).map((text, row) =>
      // Bytes that are not UTF-8 do not survive as text, and cannot be Base64 either.
      text?.includes('\ufffd')
        ? fields.bytes.slice(fields.starts[row], fields.ends[row])
        : text === null
          ? null
          : parse(text),
    );
    return { vector: boxedVector(values), misfits: [], cut: [] };
  };
}

/** Reads the usual spellings of a type that is held as numbers, with no string made. */
function fastPass(type: PrimitiveType, dialect: Dialect): (fields: ByteRanges) => Draft {
  const Storage = storageFor(type)!;
  const exact =
    (scale: number, limit: number) =>
    (fields: ByteRanges): Draft =>
      readExact(
        fields,
        new Storage(fields.length) as Int32Array | Float64Array,
        scale,
        limit,
        type.kind === 'decimal',
      );
  switch (type.kind) {
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
      return exact(0, INTEGER_LIMITS[type.kind]);
    case 'decimal':
      return exact(type.scale, 10 ** type.precision);
    case 'float':
    case 'double':
      return (fields) => readFloating(fields, type.kind === 'float');
    case 'date':
      return readDates;
    case 'void':
    case 'boolean':
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary':
    case 'timestamp':
    case 'timestamplocaltz':
    case 'interval_year_month':
    case 'interval_day_time':
      if (type.kind === 'timestamp' && dialect.timestampFormats.length === 0) return readTimestamps;
      return (fields) => unreadDraft(new Storage(fields.length), fields);
  }
}

/** The fast pass reads only real times, so the rows of others are looked for once the general parser has met one. */
function timeDecoder(type: PrimitiveType, dialect: Dialect): FieldDecoder {
  const read = fastPass(type, dialect);
  const parse = dialectParser(type, dialect);
  const areMisread = bulkParser((text) => isMisreadTime(text, parse(text), type));
  let hasMisread = false;
  const parseAll = bulkParser((text) => {
    const value = parse(text);
    hasMisread ||= isMisreadTime(text, value, type);
    return value;
  });
  return (fields) => {
    const decoded = completeDraft(read(fields), fields, parseAll, type);
    if (!hasMisread) return decoded;
    return {
      ...decoded,
      impossible: areMisread(fields).flatMap((isMisread, row) => (isMisread ? [row] : [])),
    };
  };
}

function primitiveDecoder(type: PrimitiveType, dialect: Dialect): FieldDecoder {
  if (isText(type)) return textDecoder(type, dialect);
  if (type.kind === 'binary') return binaryDecoder(fieldParserFor(type));
  if (isDateOrTimestamp(type)) return timeDecoder(type, dialect);
  if (type.kind === 'void')
    return ({ length }) => ({
      vector: vectorOf(type, new Array<null>(length).fill(null)),
      misfits: [],
      cut: [],
    });
  const read = fastPass(type, dialect);
  const parseAll = bulkParser(dialectParser(type, dialect));
  return (fields) => completeDraft(read(fields), fields, parseAll, type);
}

/** Reads fields in which no text stands for NULL. */
export function createValueDecoder(type: HiveType, dialect: Dialect, level = 1): FieldDecoder {
  return isPrimitive(type)
    ? primitiveDecoder(type, dialect)
    : complexDecoder(type, dialect, level, (part, partLevel) => createFieldDecoder(part, dialect, partLevel));
}

/** Reads fields as LazySimpleSerDe does. `level` is the place in `dialect.separators` of the one between its items. */
export function createFieldDecoder(type: HiveType, dialect: Dialect, level = 1): FieldDecoder {
  const decode = createValueDecoder(type, dialect, level);
  return (fields) => decode(withNulls(fields, dialect.nullText));
}
