import fc from 'fast-check';
import { asUtf8 } from '../../columns/as-utf8.ts';
import { Batch } from '../../columns/batch.ts';
import { take } from '../../columns/take.ts';
import {
  boxedVector,
  dictionaryVector,
  distinctDictionaries,
  int64Vector,
  mayBeInt64,
  numericVector,
  valueAt,
  vectorOf,
} from '../../columns/vector.ts';
import { wordsOfNumbers } from '../../columns/words.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Plan, Scan } from '../../plan/plan.ts';
import { TemporaryMemory } from '../../storage/temporary-blocks.ts';
import { exactOf } from '../../types/exact.ts';
import { momentOfNanos } from '../../types/moment.ts';
import {
  BIGINT,
  BOOLEAN,
  decimalType,
  DOUBLE,
  type HiveType,
  INT,
  isText,
  sameType,
  STRING,
  TIMESTAMP,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { ExecutionContext } from '../context.ts';
import { execute } from '../execute.ts';
import { Memory } from '../memory.ts';
import { Holdings, SpillSpace } from '../spill/space.ts';

const few = fc.integer({ min: -3, max: 3 });
const exact = (digits: number) => {
  const largest = 10n ** BigInt(digits) - 1n;
  const nearWide = few.map((step) => exactOf(2n ** 53n + BigInt(step)));
  return fc.oneof(few, few, nearWide, fc.bigInt(-largest, largest).map(exactOf));
};

const VALUES: [HiveType, fc.Arbitrary<Value>][] = [
  [INT, fc.oneof(few, few, fc.integer({ min: -9999, max: 9999 }), fc.integer())],
  [BIGINT, exact(18)],
  [decimalType(6, 2), fc.oneof(few, fc.integer({ min: -999_999, max: 999_999 }))],
  [decimalType(24, 3), exact(24)],
  [DOUBLE, fc.oneof(few, fc.constantFrom(0.5, -0.25, Number.NaN, Infinity, -Infinity, 2 ** 60))],
  [STRING, fc.string({ unit: fc.constantFrom('a', 'b', 'aaaaaa', '\0', '\uffff', '😀'), maxLength: 5 })],
  [BOOLEAN, fc.boolean()],
  [TIMESTAMP, few.map((step) => momentOfNanos(BigInt(step) * 500n))],
];

export const anyType = fc.constantFrom(...VALUES.map(([type]) => type));

/** Values that tie often, and that cross from the narrow form to the wide one. */
export const anyValue = (type: HiveType) =>
  fc.option(VALUES.find(([other]) => sameType(type, other))![1], { freq: 6 });

export const anyRows = (types: readonly HiveType[]) =>
  fc.array(fc.tuple(...types.map(anyValue)), { maxLength: 40, size: 'max' });

/** The same values in one of the forms that a vector may take. */
export function encode(type: HiveType, values: readonly Value[], form: number) {
  if (form % 4 === 0) return boxedVector(values);
  if (isText(type) && form % 4 === 3)
    return take(asUtf8(boxedVector(values.toReversed())), Int32Array.from(values.keys()).reverse());
  if (isText(type)) {
    const dictionary = [...new Set([null, 'unused', ...values])] as (string | null)[];
    if (form % 4 === 1) distinctDictionaries.add(dictionary);
    else dictionary.push(...(values.slice(0, 300) as (string | null)[]));
    return dictionaryVector(
      (dictionary.length > 256 ? Uint16Array : Uint8Array).from(values, (value) =>
        dictionary.lastIndexOf(value as string),
      ),
      dictionary,
    );
  }
  const vector = vectorOf(type, values);
  if (form % 4 === 3 && mayBeInt64(type) && vector.kind === 'numeric')
    return int64Vector(wordsOfNumbers(vector.values), vector.nulls);
  const fits =
    type.kind !== 'boolean' && values.every((value) => value === null || value === (Number(value) | 0));
  return form % 4 === 1 && fits && vector.kind === 'numeric'
    ? numericVector(Int32Array.from(vector.values), vector.nulls)
    : vector;
}

const contents = new WeakMap<Plan, Batch[]>();

/** A scan of these rows, in batches whose vectors keep changing form. */
export function tableOf(
  types: readonly HiveType[],
  rows: readonly (readonly Value[])[],
  seed = 1,
  batchRows = 13,
) {
  const columns = types.map((type, index) => newColumn(`c${index}`, type));
  const scan = { kind: 'scan', columns: columns.map((column) => ({ column })) } as unknown as Scan;
  const batches: Batch[] = [];
  for (let start = 0; start < rows.length; start += batchRows) {
    const part = rows.slice(start, start + batchRows);
    const form = seed + (seed % 2) * batches.length;
    batches.push(
      new Batch(
        part.length,
        types.map((type, index) =>
          encode(
            type,
            part.map((row) => row[index]!),
            form + index,
          ),
        ),
      ),
    );
  }
  contents.set(scan, batches);
  return { scan, columns };
}

export function holdingsOf(budget = Infinity, batchSize = 7, blocks = new TemporaryMemory()) {
  return new Holdings(
    new SpillSpace({ memory: new Memory(budget), blocks, batchSize, checkpoint: async () => {} }),
  );
}

export async function rowsOf(plan: Plan, overrides: Partial<ExecutionContext> = {}) {
  const context = {
    batchSize: 7,
    holdings: holdingsOf(),
    reducers: 1,
    clock: () => 0,
    checkpoint: async () => {},
    startReducer: () => {},
    profile: new Map(),
    async *scan(scan: Scan) {
      yield* contents.get(scan)!;
    },
    ...overrides,
  } as ExecutionContext;
  const rows: Value[][] = [];
  for await (const batch of execute(plan, context)) {
    for (let row = 0; row < batch.length; row++)
      rows.push(batch.columns().map((vector) => valueAt(vector, row)));
  }
  return rows;
}

export const SEEDED = { seed: 2027, numRuns: 300 };

/** Some types, rows of them, and a seed for the vectors' forms. */
export const anyTable = (width: number) =>
  fc
    .array(anyType, { minLength: width, maxLength: width })
    .chain((types) => fc.record({ types: fc.constant(types), rows: anyRows(types), seed: fc.nat(7) }));
