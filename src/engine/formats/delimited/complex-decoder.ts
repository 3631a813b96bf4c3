import { type ByteRanges, NULL_END } from '../../columns/byte-ranges.ts';
import { boxedVector, valuesOf } from '../../columns/vector.ts';
import { type HiveType, INT, partsOf, type PrimitiveType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { FieldTable } from '../text/cut-lines.ts';
import { type Dialect, separatorAt } from './dialect.ts';
import type { DecodedField, FieldDecoder } from './draft.ts';
import { allFields, cutRecords, fieldAt } from './fields.ts';

/*
 * A complex column is cut into columns of its parts. Those are decoded like any other, and then put together.
 */

type PartDecoder = (type: HiveType, level: number) => FieldDecoder;

/** The decoded parts, and what makes a row's value of them. */
interface Assembly {
  readonly parts: readonly DecodedField[];
  /** Whether a row has any number of each part, and not just one. */
  readonly repeats: boolean;
  valueAt(row: number): Value;
}

type Assembler = (table: FieldTable) => Assembly;

/** Empty text is an empty array or map, not one with an empty item. */
function endOfItems({ starts, firstFields, fieldEnds }: FieldTable, row: number): number {
  const end = firstFields[row + 1]!;
  return fieldEnds[end - 1] === starts[row] ? firstFields[row]! : end;
}

function arrayAssembler(decode: FieldDecoder): Assembler {
  return (table) => {
    const part = decode(allFields(table));
    const items = valuesOf(part.vector);
    return {
      parts: [part],
      repeats: true,
      valueAt: (row) => items.slice(table.firstFields[row], endOfItems(table, row)),
    };
  };
}

function mapAssembler(
  decoders: readonly FieldDecoder[],
  cutEntries: (entries: ByteRanges) => FieldTable,
): Assembler {
  return (table) => {
    const entries = cutEntries(allFields(table));
    const parts = decoders.map((decode, i) => decode(fieldAt(entries, i, 1, i === 1)));
    const [keys, values] = parts.map(({ vector }) => valuesOf(vector)) as [Value[], Value[]];
    const valueAt = (row: number): Value => {
      const map = new Map<Value, Value>();
      const end = endOfItems(table, row);
      // Hive drops an entry whose key is NULL, and keeps the first of two with the same key.
      for (let entry = table.firstFields[row]!; entry < end; entry++) {
        if (keys[entry] !== null && !map.has(keys[entry]!)) map.set(keys[entry]!, values[entry]!);
      }
      return map;
    };
    return { parts, repeats: true, valueAt };
  };
}

function structAssembler(decoders: readonly FieldDecoder[], lastTakesRest: boolean): Assembler {
  return (table) => {
    const parts = decoders.map((decode, i) =>
      decode(fieldAt(table, i, 1, lastTakesRest && i === decoders.length - 1)),
    );
    const fields = parts.map(({ vector }) => valuesOf(vector));
    return { parts, repeats: false, valueAt: (row) => fields.map((values) => values[row]!) };
  };
}

function unionAssembler(decodeTags: FieldDecoder, decoders: readonly FieldDecoder[]): Assembler {
  return (table) => {
    const tags = valuesOf(decodeTags(fieldAt(table, 0, 1)).vector) as (number | null)[];
    const texts = fieldAt(table, 1, 1, true);
    const parts = decoders.map((decode, tag) =>
      decode({ ...texts, ends: texts.ends.map((end, row) => (tags[row] === tag ? end : NULL_END)) }),
    );
    const members = parts.map(({ vector }) => valuesOf(vector));
    const valueAt = (row: number): Value => {
      const tag = tags[row] ?? -1;
      return members[tag] ? [tag, members[tag][row]!] : null;
    };
    return { parts, repeats: false, valueAt };
  };
}

/** The rows that the given parts lie in. */
function rowsHolding(parts: readonly number[], { firstFields }: FieldTable, repeats: boolean): number[] {
  let row = 0;
  const rows = parts
    .toSorted((a, b) => a - b)
    .map((part) => {
      while (repeats && firstFields[row + 1]! <= part) row++;
      return repeats ? row : part;
    });
  return [...new Set(rows)];
}

export function complexDecoder(
  type: Exclude<HiveType, PrimitiveType>,
  dialect: Dialect,
  level: number,
  decoderFor: PartDecoder,
): FieldDecoder {
  const cutter = (at: number): ((fields: ByteRanges) => FieldTable) => {
    const separator = separatorAt(dialect, at);
    return (fields) => cutRecords(fields, separator, dialect.escape);
  };
  const cut = cutter(level);
  const decoders = partsOf(type).map((part) => decoderFor(part, level + (type.kind === 'map' ? 2 : 1)));
  const assemble = {
    array: () => arrayAssembler(decoders[0]!),
    map: () => mapAssembler(decoders, cutter(level + 1)),
    struct: () => structAssembler(decoders, dialect.lastColumnTakesRest),
    uniontype: () => unionAssembler(decoderFor(INT, level + 1), decoders),
  }[type.kind]();
  return (fields) => {
    const table = cut(fields);
    const assembly = assemble(table);
    const values = new Array<Value>(fields.length);
    for (let row = 0; row < values.length; row++)
      values[row] = fields.ends[row]! < fields.starts[row]! ? null : assembly.valueAt(row);
    const rowsWith = (trouble: 'misfits' | 'cut' | 'impossible'): number[] =>
      rowsHolding(
        assembly.parts.flatMap((part) => part[trouble] ?? []),
        table,
        assembly.repeats,
      );
    return {
      vector: boxedVector(values),
      misfits: rowsWith('misfits'),
      cut: rowsWith('cut'),
      impossible: rowsWith('impossible'),
    };
  };
}
