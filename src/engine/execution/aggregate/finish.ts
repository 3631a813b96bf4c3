import { numericVector, type Vector, vectorOf } from '../../columns/vector.ts';
import type { Method, Slot } from '../../compiler/templates/accumulate.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { comparatorFor } from '../../types/compare.ts';
import { addExact, divideHalfUp, rescale, withinPrecision, wrapToBigint } from '../../types/exact.ts';
import type { DecimalType } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';

type Place = Pick<Slot, 'call' | 'method' | 'offset'>;

/** Joins two partial sums, minimums or maximums, of any size. */
export function combine(method: Method, call: AggregateCall, a: Value, b: Value): Value {
  if (a === null || b === null) return a ?? b;
  if (method === 'exact-sum') return addExact(a as Exact, b as Exact);
  return comparatorFor(call.bound.returns, method === 'min' ? 'last' : 'first')(a, b) < 0 ===
    (method === 'min')
    ? a
    : b;
}

/** From an exact total to the result of `sum` or `avg`. */
function exactResult({ name, args, bound: { returns } }: AggregateCall, total: Exact, count: number): Value {
  if (returns.kind !== 'decimal') return wrapToBigint(total);
  const scaled = rescale(total, (args[0]!.type as DecimalType).scale, returns.scale);
  return withinPrecision(name === 'avg' ? divideHalfUp(scaled, count) : scaled, returns.precision);
}

/** Whether the running value in the cells is already the result, provided that nothing overflowed. */
function isPlain({ method, call }: Place): boolean {
  const { returns } = call.bound;
  return (
    method !== 'exact-sum' || returns.kind !== 'decimal' || (call.name === 'sum' && returns.precision > 15)
  );
}

function countRows(cells: Float64Array, stride: number): Vector {
  const counts = new Float64Array(cells.length / stride);
  for (let row = 0; row < counts.length; row++) counts[row] = cells[row * stride]!;
  return numericVector(counts);
}

function readCells({ method, call, offset }: Place, cells: Float64Array, stride: number): Vector {
  const values = new Float64Array(cells.length / stride);
  const isAverage = call.name === 'avg';
  let nulls: Uint8Array | null = null;
  for (let row = 0, at = offset; row < values.length; row++, at += stride) {
    const count = cells[at - offset]! - cells[at]!;
    if (method === 'count') values[row] = count;
    else if (count === 0) (nulls ??= new Uint8Array(values.length))[row] = 1;
    else values[row] = isAverage ? cells[at + 1]! / count : cells[at + 1]!;
  }
  return numericVector(values, nulls);
}

/** The results of an aggregate that is kept in numbers. */
export function finishNumbers(
  slot: Place,
  cells: Float64Array,
  stride: number,
  overflowOf?: (row: number) => Value | undefined,
): Vector {
  if (slot.method === 'rows') return countRows(cells, stride);
  if (!overflowOf && isPlain(slot)) return readCells(slot, cells, stride);
  const { method, call, offset } = slot;
  const values = new Array<Value>(cells.length / stride);
  for (let row = 0, at = offset; row < values.length; row++, at += stride) {
    const count = cells[at - offset]! - cells[at]!;
    const value = combine(method, call, count === 0 ? null : cells[at + 1]!, overflowOf?.(row) ?? null);
    values[row] = value !== null && method === 'exact-sum' ? exactResult(call, value as Exact, count) : value;
  }
  return vectorOf(call.bound.returns, values);
}
