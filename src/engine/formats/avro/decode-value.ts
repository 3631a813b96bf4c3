import { isDateOrTimestamp, sameType, STRING, typeName } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { Unreadable } from '../binary/damage.ts';
import { converterFor } from '../binary/evolution.ts';
import { restorerFor, type WriterClock } from '../binary/writer-clock.ts';
import { forEachItem, readString } from './container.ts';
import { decodeAsJson } from './decode-as-json.ts';
import { choose, type Decoder, scalarDecoder } from './decode-scalar.ts';
import { defaultOf } from './defaults.ts';
import { inHashOrder } from './map-order.ts';
import {
  type RecordField,
  type RecordSchema,
  type ScalarSchema,
  type Schema,
  type UnionSchema,
  withoutNull,
} from './schema.ts';
import { hiveTypeOf } from './table-schema.ts';

/** The other types that a value may be read as. */
const PROMOTIONS: Partial<Record<Schema['kind'], readonly Schema['kind'][]>> = {
  int: ['long', 'float', 'double'],
  long: ['float', 'double'],
  float: ['double'],
  string: ['bytes'],
  bytes: ['string'],
  enum: ['string'],
  fixed: ['bytes'],
};

/** The table's schema says what a value means. The file's says in which unit or scale, if it agrees. */
function convertingDecoder(written: ScalarSchema, wanted: ScalarSchema, clock: WriterClock): Decoder {
  const bothTimes = [written, wanted].every(({ logical }) => logical && isDateOrTimestamp(logical));
  const meaning =
    bothTimes || wanted.kind === 'string' || written.logical?.kind === wanted.logical?.kind
      ? written
      : wanted;
  const logical = written.kind === 'string' || written.kind === 'enum' ? undefined : meaning.logical;
  const stored = { ...written, logical, ticksPerSecond: meaning.ticksPerSecond };
  const decode = scalarDecoder(stored);
  const [from, to] = [hiveTypeOf(stored), hiveTypeOf(wanted)];
  const restore = restorerFor(from, clock);
  if (!restore && sameType(from, to)) return decode;
  const convert = converterFor(from, to, 'name');
  return restore
    ? (reader) => convert(restore(decode(reader) as Exact))
    : (reader) => convert(decode(reader));
}

/** Reads a value of a type that Hive lacks as text. Nothing for any other type. */
function textDecoder(written: Schema): Decoder | undefined {
  if (written.kind === 'recursion') return (reader) => decodeAsJson(reader, written);
  if (!('print' in written && written.print)) return undefined;
  const [decode, print] = [scalarDecoder(written), written.print];
  return (reader) => print(decode(reader));
}

/** Where a field is in the record that was written, or -1. Hive's names have no case. */
export function placeOf(field: RecordField, written: RecordSchema): number {
  const names = [field.name, ...field.aliases].map((name) => name.toLowerCase());
  const exact = written.fields.findIndex(({ name }) => name === field.name);
  return exact >= 0 ? exact : written.fields.findIndex(({ name }) => names.includes(name.toLowerCase()));
}

function recordDecoder(written: RecordSchema, wanted: RecordSchema, clock: WriterClock): Decoder {
  const places = wanted.fields.map((field) => placeOf(field, written));
  const defaults = wanted.fields.map((field, at) => (places[at]! < 0 ? defaultOf(field) : null));
  const steps = written.fields.map(({ schema }, place) => {
    const at = places.indexOf(place);
    return { at, decode: decoderFor(schema, wanted.fields[at]?.schema ?? schema, clock) };
  });
  return (reader) => {
    const values = [...defaults];
    for (const { at, decode } of steps) {
      const value = decode(reader);
      if (at >= 0) values[at] = value;
    }
    return values;
  };
}

/** The branch of a union that a value goes to: the most alike. */
function branchFor(written: Schema, branches: readonly Schema[]): number {
  const tests: ((branch: Schema) => boolean | undefined)[] = [
    (branch) =>
      branch.kind === 'record' &&
      written.kind === 'record' &&
      branch.name === written.name &&
      sameType(hiveTypeOf(branch), hiveTypeOf(written)),
    (branch) => branch.kind === written.kind && sameType(hiveTypeOf(branch), hiveTypeOf(written)),
    (branch) => branch.kind === written.kind,
    (branch) => branch.kind === 'string' && textDecoder(written) !== undefined,
    (branch) => PROMOTIONS[written.kind]?.includes(branch.kind),
  ];
  return tests.map((test) => branches.findIndex(test)).find((tag) => tag >= 0) ?? -1;
}

function resolve(written: Schema, wanted: Schema, clock: WriterClock): Decoder | undefined {
  if (wanted.kind === 'union') {
    const tag = branchFor(written, wanted.branches);
    const decode = tag < 0 ? undefined : decoderFor(written, wanted.branches[tag]!, clock);
    return decode && ((reader) => [tag, decode(reader)]);
  }
  const decodeText =
    wanted.kind === 'string' || wanted.kind === 'recursion' ? textDecoder(written) : undefined;
  if (decodeText) {
    const convert = converterFor(STRING, hiveTypeOf(wanted), 'name');
    return (reader) => convert(decodeText(reader));
  }
  if (written.kind !== wanted.kind && !PROMOTIONS[written.kind]?.includes(wanted.kind)) return undefined;
  if (written.kind === 'record') return recordDecoder(written, wanted as RecordSchema, clock);
  if (!('item' in written && 'item' in wanted)) {
    return convertingDecoder(written as ScalarSchema, wanted as ScalarSchema, clock);
  }
  const decodeItem = decoderFor(written.item, wanted.item, clock);
  const isMap = written.kind === 'map';
  return (reader) => {
    const items: Value[] = [];
    forEachItem(reader, () =>
      items.push(isMap ? [readString(reader), decodeItem(reader)] : decodeItem(reader)),
    );
    return isMap ? inHashOrder(items as [Value, Value][]) : items;
  };
}

/** For a union that is read by its own schema, where each branch keeps its place. */
function statedDecoders(written: UnionSchema, wanted: UnionSchema, clock: WriterClock): Decoder[] {
  const members = written.branches.filter(({ kind }) => kind !== 'null');
  return written.branches.map((branch, at) => {
    const [decode, tag] = [decoderFor(branch, wanted.branches[at]!, clock), members.indexOf(branch)];
    return tag < 0 || members.length < 2 ? decode : (reader) => [tag, decode(reader)];
  });
}

/** The schema by which a file is read with no table: its own, with text for each type that Hive lacks. */
export function statedSchema(written: Schema): Schema {
  if (textDecoder(written)) return { kind: 'string' };
  if (written.kind === 'record')
    return {
      ...written,
      fields: written.fields.map((field) => ({ ...field, schema: statedSchema(field.schema) })),
    };
  if (written.kind === 'union')
    return { kind: 'union', branches: written.branches.map(statedSchema), original: written };
  return 'item' in written ? { ...written, item: statedSchema(written.item) } : written;
}

/** Reads what was written with one schema as a value of another, by Avro's rules of resolution. */
export function decoderFor(written: Schema, wanted: Schema, clock: WriterClock): Decoder {
  if (written.kind === 'null') return () => null;
  if (written.kind === 'union') {
    const stated =
      wanted.kind === 'union' && wanted.original === written
        ? statedDecoders(written, wanted, clock)
        : undefined;
    const branches = stated ?? written.branches.map((branch) => decoderFor(branch, wanted, clock));
    return (reader) => choose(reader, branches)(reader);
  }
  // A mismatch matters only once a value takes this branch.
  const refuse = (): never => {
    throw new Unreadable(
      `it holds ${typeName(hiveTypeOf(written))} where the table has ${typeName(hiveTypeOf(wanted))}`,
    );
  };
  return resolve(written, withoutNull(wanted), clock) ?? refuse;
}
