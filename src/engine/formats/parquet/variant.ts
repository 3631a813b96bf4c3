/** Turns Parquet's VARIANT, which Spark 4 writes, into JSON text. hyparquet's own decoder rounds decimals. */

import { encodeBase64 } from '../../types/bytes.ts';
import { printDecimal } from '../../types/print-number.ts';
import { printDate, printTimestamp } from '../../types/print-time.ts';
import { DOUBLE, FLOAT, type HiveType, type StructType } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { checkedCount, ensure, Unreadable } from '../binary/damage.ts';
import { printTimeOfTicks, printUuid } from '../binary/logical-text.ts';
import { momentOfTicks } from '../binary/ticks.ts';
import { jsonPrinter } from '../json/json-printer.ts';

const BASIC = { primitive: 0, shortString: 1, object: 2 } as const;

type Member = readonly [key: string, json: string];

function littleEndian(reader: ByteReader, length: number, signed = false): Exact {
  return new ByteReader(Uint8Array.from(reader.take(length)).reverse()).integer(length, signed);
}

function readSizes(reader: ByteReader, count: number, width: number): number[] {
  return Array.from({ length: checkedCount(count, reader.remaining) }, () =>
    Number(littleEndian(reader, width)),
  );
}

/** What follows a list of `count` + 1 offsets, cut at them. An object's values may lie in any order. */
function readParts(reader: ByteReader, count: number, width: number): Uint8Array[] {
  const offsets = readSizes(reader, count + 1, width);
  const bytes = reader.take(offsets.at(-1)!);
  const sorted = offsets.toSorted((a, b) => a - b);
  const ends = new Map(sorted.map((offset, at) => [offset, sorted[at + 1]]));
  ensure(ends.size === sorted.length, 'a VARIANT cannot be decoded');
  return offsets.slice(0, -1).map((offset) => bytes.subarray(offset, ends.get(offset)));
}

/** The metadata is the dictionary of all keys. */
function readKeys(metadata: Uint8Array): string[] {
  const reader = new ByteReader(metadata);
  const width = (reader.byte() >> 6) + 1;
  const offsets = readSizes(reader, Number(littleEndian(reader, width)) + 1, width);
  return offsets.slice(1).map((end, at) => reader.text(end - offsets[at]!));
}

const decimal = (length: number) => (reader: ByteReader) => {
  const scale = reader.byte();
  return printDecimal(littleEndian(reader, length, true), scale);
};
const integer = (length: number) => (reader: ByteReader) => String(littleEndian(reader, length, true));
const timestamp = (ticksPerSecond: number) => (reader: ByteReader) =>
  `"${printTimestamp(momentOfTicks(reader.int64LittleEndian(), ticksPerSecond))}"`;
const [printDouble, printFloat] = [jsonPrinter(DOUBLE), jsonPrinter(FLOAT)];

/** In the order of their numbers in the specification. */
const PRIMITIVES: readonly ((reader: ByteReader) => string)[] = [
  () => 'null',
  () => 'true',
  () => 'false',
  ...[1, 2, 4, 8].map(integer),
  (reader) => printDouble(reader.float64(true)),
  ...[4, 8, 16].map(decimal),
  (reader) => `"${printDate(reader.int32(true))}"`,
  timestamp(1e6),
  timestamp(1e6),
  (reader) => printFloat(reader.float32(true)),
  (reader) => `"${encodeBase64(reader.take(reader.int32(true)))}"`,
  (reader) => JSON.stringify(reader.text(reader.int32(true))),
  (reader) => `"${printTimeOfTicks(reader.int64LittleEndian(), 1e6)}"`,
  timestamp(1e9),
  timestamp(1e9),
  (reader) => `"${printUuid(reader.take(16))}"`,
];

function readMembers(bytes: Uint8Array, keys: readonly string[]): Member[] {
  const reader = new ByteReader(bytes);
  const first = reader.byte();
  ensure((first & 3) === BASIC.object, 'a VARIANT cannot be decoded');
  const count = Number(littleEndian(reader, first & 64 ? 4 : 1));
  const ids = readSizes(reader, count, ((first >> 4) & 3) + 1);
  return readParts(reader, count, ((first >> 2) & 3) + 1).map((part, at) => {
    const key = keys[ids[at]!];
    ensure(key !== undefined, 'a VARIANT cannot be decoded');
    return [key, printEncoded(part, keys)];
  });
}

function printObject(members: readonly Member[]): string {
  return `{${members.map(([key, json]) => `${JSON.stringify(key)}:${json}`).join(',')}}`;
}

function printEncoded(bytes: Uint8Array, keys: readonly string[]): string {
  const reader = new ByteReader(bytes);
  const first = reader.byte();
  const [basic, header] = [first & 3, first >> 2];
  if (basic === BASIC.object) return printObject(readMembers(bytes, keys));
  if (basic === BASIC.shortString) return JSON.stringify(reader.text(header));
  if (basic === BASIC.primitive) {
    const print = PRIMITIVES[header];
    if (!print) throw new Unreadable(`a VARIANT of it holds type number ${header}, which Skep does not have`);
    return print(reader);
  }
  const items = readParts(reader, Number(littleEndian(reader, header & 4 ? 4 : 1)), (header & 3) + 1);
  return `[${items.map((item) => printEncoded(item, keys)).join(',')}]`;
}

function placeOf({ fields }: StructType, name: string): number {
  return fields.findIndex((field) => field.name === name);
}

/** Gives nothing for a member that its object lacks. */
type GroupPrinter = (group: Value, keys: readonly string[]) => string | undefined;

/** A group has an encoded `value`, or a `typed_value` that was shredded into columns, or for an object some of each. */
function groupPrinter(type: HiveType): GroupPrinter {
  ensure(type.kind === 'struct', 'a VARIANT cannot be decoded');
  const [encodedAt, typedAt] = [placeOf(type, 'value'), placeOf(type, 'typed_value')];
  const printTyped = typedAt < 0 ? undefined : typedPrinter(type.fields[typedAt]!.type);
  return (group, keys) => {
    const encoded = (group as Value[] | null)?.[encodedAt] as Uint8Array | null | undefined;
    const typed = (group as Value[] | null)?.[typedAt] ?? null;
    if (typed !== null) return printTyped!(typed, keys, encoded);
    return encoded ? printEncoded(encoded, keys) : undefined;
  };
}

function typedPrinter(
  type: HiveType,
): (typed: Value, keys: readonly string[], rest?: Uint8Array | null) => string {
  if (type.kind === 'binary') return (bytes) => `"${encodeBase64(bytes as Uint8Array)}"`;
  if (type.kind === 'array') {
    const printItem = groupPrinter(type.element);
    return (items, keys) =>
      `[${(items as Value[]).map((item) => printItem(item, keys) ?? 'null').join(',')}]`;
  }
  if (type.kind !== 'struct') return jsonPrinter(type);
  const printers = type.fields.map((field) => groupPrinter(field.type));
  return (groups, keys, rest) => {
    const shredded = type.fields.flatMap(({ name }, at): Member[] => {
      const json = printers[at]!((groups as Value[])[at]!, keys);
      return json === undefined ? [] : [[name, json]];
    });
    const members = [...shredded, ...(rest ? readMembers(rest, keys) : [])];
    return printObject(members.sort(([a], [b]) => (a < b ? -1 : 1)));
  };
}

/** `type` is that of the group which is annotated VARIANT. */
export function variantPrinter(type: StructType): (group: Value) => string {
  const [metadataAt, print] = [placeOf(type, 'metadata'), groupPrinter(type)];
  return (group) => print(group, readKeys((group as Value[])[metadataAt] as Uint8Array)) ?? 'null';
}
