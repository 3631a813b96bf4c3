import { totalBytes } from '../../columns/byte-ranges.ts';
import { boxedVector, lengthOf, type Vector, valuesOf, vectorOf } from '../../columns/vector.ts';
import { padChar } from '../../types/code-points.ts';
import { type HiveType, isPrimitive, isText } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { encodeByteStrings } from '../binary/byte-strings.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { distinctOf } from '../binary/distinct.ts';
import { extremesOf, extremesOfVector } from '../binary/extremes.ts';
import { encodeFloats } from '../binary/floats.ts';
import { cellsOf, compact, countOf } from '../binary/presence.ts';
import { flattenCollections } from '../collections.ts';
import { encodeBooleans, encodeBytes } from './byte-runs.ts';
import { encodeIntegers, encodeWords } from './encode-integers.ts';
import { ENCODING, type OrcColumn, STREAM } from './schema.ts';
import { type Statistics, sumOf, sumOfWords } from './statistics.ts';
import { encodeTimestamps } from './timestamps.ts';

/** What one stripe holds of one column, before compression. */
export interface EncodedColumn extends Statistics {
  readonly streams: Readonly<Record<number, Uint8Array>>;
  readonly encoding: number;
  readonly dictionarySize?: number;
  readonly needsOtherZone?: boolean;
}

type Encoded = Pick<EncodedColumn, 'streams'> & Partial<EncodedColumn>;

/** As in Hive, text gets a dictionary unless more than this share of its values differ. */
const DICTIONARY_SHARE = 0.8;

/** These have no integer streams, and so no second version of their encoding. */
const WITHOUT_INTEGERS = new Set(['boolean', 'tinyint', 'float', 'double', 'struct', 'uniontype']);

function encodeTextOrBinary(type: HiveType, values: Vector): Encoded {
  const distinct = isText(type) ? distinctOf(values, DICTIONARY_SHARE) : undefined;
  const cells = distinct?.entries ?? values;
  // ORC keeps a CHAR with its padding.
  const stored =
    type.kind === 'char'
      ? boxedVector(valuesOf(cells).map((text) => padChar(text as string, type.length)))
      : cells;
  const ranges = encodeByteStrings(stored);
  const lengths = ranges.ends.map((end, i) => end - ranges.starts[i]!);
  const bytes = ranges.bytes.subarray(0, totalBytes(ranges));
  const extremes = isText(type) ? extremesOfVector(type, stored) : [];
  const streams = { [STREAM.length]: encodeIntegers(lengths, false) };
  if (!distinct) return { streams: { ...streams, [STREAM.data]: bytes }, extremes, sum: bytes.length };
  return {
    streams: {
      ...streams,
      [STREAM.data]: encodeIntegers(distinct.ids, false),
      [STREAM.dictionaryData]: bytes,
    },
    encoding: ENCODING.dictionaryV2,
    dictionarySize: ranges.length,
    extremes,
    sum: distinct.ids.reduce((sum, id) => sum + lengths[id]!, 0),
  };
}

function numberStreams(type: HiveType, cells: ArrayLike<Exact>): Encoded['streams'] {
  switch (type.kind) {
    case 'tinyint':
      return { [STREAM.data]: encodeBytes(new Uint8Array(cells as ArrayLike<number>)) };
    case 'float':
    case 'double':
      return { [STREAM.data]: encodeFloats(type.kind, cells as ArrayLike<number>) };
    case 'decimal': {
      const digits = new ByteWriter();
      for (let i = 0; i < cells.length; i++) digits.zigzag(cells[i]!);
      const scales = new Int32Array(cells.length).fill(type.scale);
      return { [STREAM.data]: digits.written, [STREAM.secondary]: encodeIntegers(scales, true) };
    }

    case 'void':
    case 'boolean':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary':
    case 'date':
    case 'timestamp':
    case 'timestamplocaltz':
    case 'interval_year_month':
    case 'interval_day_time':
    case 'array':
    case 'map':
    case 'struct':
    case 'uniontype':
      return { [STREAM.data]: encodeIntegers(cells, true) };
  }
}

function encodePrimitives(type: HiveType, values: Vector, zoneOffset: number): Encoded {
  if (isText(type) || type.kind === 'binary') return encodeTextOrBinary(type, values);
  if (values.kind === 'int64' && type.kind === 'bigint') {
    const streams = { [STREAM.data]: encodeWords(values.words, true) };
    return { streams, extremes: extremesOfVector(type, values), sum: sumOfWords(values.words) };
  }
  const cells = cellsOf<Exact>(values);
  if (type.kind === 'boolean') {
    const bits = new Uint8Array(cells as ArrayLike<number>);
    return { streams: { [STREAM.data]: encodeBooleans(bits) }, sum: countOf(bits, 1) };
  }
  const extremes = extremesOf(type, cells);
  if (type.kind !== 'timestamp' && type.kind !== 'timestamplocaltz')
    return { streams: numberStreams(type, cells), extremes, sum: sumOf(type, cells) };
  // An instant counts in UTC, whatever zone its stripe names.
  const { seconds, nanos, needsOtherZone } = encodeTimestamps(
    cells,
    type.kind === 'timestamp' ? zoneOffset : 0,
  );
  const streams = {
    [STREAM.data]: encodeIntegers(seconds, true),
    [STREAM.secondary]: encodeIntegers(nanos, false),
  };
  return { streams, extremes, needsOtherZone };
}

/** A complex column's own streams, and the values that go to each of its children. */
function takeApart({ type, children }: OrcColumn, values: readonly Value[]): Encoded & { parts: Value[][] } {
  const lists = values as readonly (readonly Value[])[];
  if (type.kind === 'struct')
    return { streams: {}, parts: children.map((_, at) => lists.map((row) => row[at]!)) };
  if (type.kind === 'uniontype') {
    return {
      streams: { [STREAM.data]: encodeBytes(Uint8Array.from(lists, ([tag]) => tag as number)) },
      parts: children.map((_, member) => lists.filter(([tag]) => tag === member).map(([, value]) => value!)),
    };
  }
  const { parts, lengths } = flattenCollections(values);
  return { streams: { [STREAM.length]: encodeIntegers(lengths, false) }, parts };
}

/** A column and all below it, in the order of their numbers. */
export function encodeColumn(column: OrcColumn, vector: Vector, zoneOffset: number): EncodedColumn[] {
  const { type, children } = column;
  const { values, present } = compact(vector);
  const { parts, ...encoded } = isPrimitive(type)
    ? { ...encodePrimitives(type, values, zoneOffset), parts: [] }
    : takeApart(column, valuesOf(values));
  const own: EncodedColumn = {
    encoding: WITHOUT_INTEGERS.has(type.kind) ? ENCODING.direct : ENCODING.directV2,
    count: lengthOf(values),
    hasNull: present !== null,
    extremes: [],
    sum: 0,
    ...encoded,
    streams: present ? { [STREAM.present]: encodeBooleans(present), ...encoded.streams } : encoded.streams,
  };
  return [
    own,
    ...children.flatMap((child, at) => encodeColumn(child, vectorOf(child.type, parts[at]!), zoneOffset)),
  ];
}
