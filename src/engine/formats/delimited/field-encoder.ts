import { type ByteRanges, encodeTexts, NULL_END, takeRanges } from '../../columns/byte-ranges.ts';
import { type Dictionary, valuesOf, type Vector, vectorOf } from '../../columns/vector.ts';
import { encodeBase64 } from '../../types/bytes.ts';
import { type Printer, printerFor } from '../../types/print.ts';
import {
  type HiveType,
  INT,
  isIntegral,
  isPrimitive,
  isText,
  partsOf,
  type PrimitiveType,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { flattenCollections } from '../collections.ts';
import { type Dialect, separatorAt } from './dialect.ts';
import { escapeFields } from './escapes.ts';
import { joinLines, joinRuns } from './join.ts';
import { writeDoubles, writeExact, writeInt64 } from './write-numbers.ts';
import { writeTimestamps } from './write-times.ts';

/** A NULL is left for the caller to spell. */
export type FieldEncoder = (vector: Vector) => ByteRanges;

type ValuesEncoder = (values: readonly Value[]) => ByteRanges;

export function printAll(values: readonly Value[], print: Printer): ByteRanges {
  return encodeTexts(values.map((value) => (value === null ? null : print(value))));
}

/** Encodes a dictionary's entries once, as soon as enough rows have come to pay for that. */
export function byEntry(encode: ValuesEncoder): FieldEncoder {
  let encoded: { dictionary: Dictionary; entries: ByteRanges } | undefined;
  let rowsWaiting = 0;
  return (vector) => {
    if (vector.kind !== 'dictionary') return encode(valuesOf(vector));
    const { dictionary, codes } = vector;
    if (encoded?.dictionary !== dictionary || encoded.entries.length < dictionary.length) {
      rowsWaiting += codes.length;
      if (rowsWaiting < dictionary.length) return encode(valuesOf(vector));
      encoded = { dictionary, entries: encode(dictionary) };
      rowsWaiting = 0;
    }
    return takeRanges(encoded.entries, codes);
  };
}

/** Each distinct value of a batch is printed once: dates repeat, and printing one is slow. */
function printDistinct(values: readonly Value[], print: Printer): ByteRanges {
  const places = new Map<Value, number>();
  const rows = values.map((value) => places.get(value) ?? places.set(value, places.size).size - 1);
  return takeRanges(printAll([...places.keys()], print), rows);
}

function primitiveEncoder(type: PrimitiveType, dialect: Dialect): FieldEncoder {
  const print = type.kind === 'binary' ? (encodeBase64 as Printer) : printerFor(type);
  if (isText(type)) {
    const escaped = (fields: ByteRanges): ByteRanges =>
      dialect.escape === undefined ? fields : escapeFields(fields, dialect.escape, dialect);
    if (type.kind === 'char') return byEntry((values) => escaped(printAll(values, print)));
    const encode = byEntry((values) => escaped(encodeTexts(values as (string | null)[])));
    return (vector) => (vector.kind === 'utf8' ? escaped(vector) : encode(vector));
  }
  return (vector) => {
    const scale = 'scale' in type ? type.scale : 0;
    if (vector.kind === 'int64') return writeInt64(vector, scale);
    if (vector.kind !== 'numeric') return printAll(valuesOf(vector), print);
    if (isIntegral(type) || type.kind === 'decimal') return writeExact(vector, scale);
    if (type.kind === 'timestamp') return writeTimestamps(vector);
    return type.kind === 'double' ? writeDoubles(vector, print) : printDistinct(valuesOf(vector), print);
  };
}

/** The parts of all rows are encoded as columns, and then joined. */
function complexEncoder(type: HiveType, dialect: Dialect, level: number): ValuesEncoder {
  const { nullText } = dialect;
  const separator = separatorAt(dialect, level);
  const partEncoder = (part: HiveType): ValuesEncoder => {
    const encode = createFieldEncoder(part, dialect, level + (type.kind === 'map' ? 2 : 1));
    return (values) => encode(vectorOf(part, values));
  };
  const encoders = partsOf(type).map(partEncoder);
  const joinParts = (partAt: (index: number) => readonly Value[], between: Uint8Array): ByteRanges =>
    joinLines(
      encoders.map((encode, i) => encode(partAt(i))),
      between,
      nullText,
    );
  if (type.kind === 'struct')
    return (structs) =>
      joinParts((i) => structs.map((row) => (row as Value[] | null)?.[i] ?? null), separator);
  if (type.kind === 'uniontype') {
    const encodeTag = partEncoder(INT);
    return (unions) => {
      // Each member's column is empty where the tag is another, so side by side they give the one that is there.
      const tagged = unions as ([number, Value] | null)[];
      const members = encoders.map((encode, tag) => {
        const fields = encode(tagged.map((union) => (union?.[0] === tag ? union[1] : null)));
        return {
          ...fields,
          ends: fields.ends.map((end, row) => (tagged[row]?.[0] === tag ? end : fields.starts[row]!)),
        };
      });
      const tags = encodeTag(tagged.map((union) => union?.[0] ?? null));
      return joinLines([tags, joinLines(members, new Uint8Array(), nullText)], separator, nullText);
    };
  }
  const between = type.kind === 'map' ? separatorAt(dialect, level + 1) : separator;
  return (collections) => {
    const { parts, lengths } = flattenCollections(collections);
    return joinRuns(
      joinParts((i) => parts[i]!, between),
      lengths,
      separator[0]!,
    );
  };
}

/** Writes fields as LazySimpleSerDe does. `level` is the place in `dialect.separators` of the one between its items. */
export function createFieldEncoder(type: HiveType, dialect: Dialect, level = 1): FieldEncoder {
  if (isPrimitive(type)) return primitiveEncoder(type, dialect);
  const encode = complexEncoder(type, dialect, level);
  return (vector) => {
    const values = valuesOf(vector);
    const fields = encode(values);
    for (let row = 0; row < values.length; row++) if (values[row] === null) fields.ends[row] = NULL_END;
    return fields;
  };
}
