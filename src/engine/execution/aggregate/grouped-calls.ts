import type { Batch } from '../../columns/batch.ts';
import { gatherIntegers } from '../../columns/take.ts';
import { numericVector, type Vector } from '../../columns/vector.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import type { Column } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { INT } from '../../types/type.ts';
import { firstRows, KeyIndex } from '../keys/key-index.ts';
import { Accumulator } from './accumulator.ts';

/** Finds the rows whose arguments are new to their group. */
class DistinctRows {
  readonly index: KeyIndex;
  readonly #args: (batch: Batch) => Batch;

  constructor({ args }: Pick<AggregateCall, 'args'>, columns: readonly Column[], grouped: boolean) {
    this.index = new KeyIndex([...args.map(({ type }) => type), ...(grouped ? [INT] : [])]);
    this.#args = compileProjection(args, columns);
  }

  of(batch: Batch, groups: Int32Array | null): Int32Array {
    const known = this.index.size;
    const keys = [...this.#args(batch).columns(), ...(groups ? [numericVector(groups)] : [])];
    return firstRows(this.index.insert(keys, batch.length), known, this.index.size);
  }
}

interface Part {
  readonly calls: readonly AggregateCall[];
  readonly accumulator: Accumulator;
  readonly distinct?: DistinctRows;
}

/** A list of aggregates over numbered groups. The plain ones share one loop; each DISTINCT one sees its own rows. */
export class GroupedCalls {
  readonly #calls: readonly AggregateCall[];
  readonly #parts: readonly Part[];

  constructor(calls: readonly AggregateCall[], columns: readonly Column[], grouped: boolean) {
    const partOf = (some: readonly AggregateCall[], distinct?: DistinctRows): Part => ({
      calls: some,
      accumulator: new Accumulator(some, columns, grouped),
      distinct,
    });
    this.#calls = calls;
    this.#parts = [
      partOf(calls.filter((call) => !call.distinct)),
      ...calls
        .filter((call) => call.distinct)
        .map((call) => partOf([call], new DistinctRows(call, columns, grouped))),
    ];
  }

  get bytes(): number {
    return this.#parts.reduce(
      (sum, part) => sum + part.accumulator.bytes + (part.distinct?.index.bytes ?? 0),
      0,
    );
  }

  grow(groupCount: number): void {
    for (const { accumulator } of this.#parts) accumulator.grow(groupCount);
  }

  add(batch: Batch, groups: Int32Array | null): void {
    for (const { accumulator, distinct } of this.#parts) {
      const rows = distinct?.of(batch, groups);
      if (!rows) accumulator.add(batch, groups);
      else if (rows.length > 0) accumulator.add(batch.take(rows), groups && gatherIntegers(groups, rows));
    }
  }

  /** For each aggregate, its results for the groups `start` to `end`. */
  results(start: number, end: number): Vector[] {
    const vectors = new Map<AggregateCall, Vector>();
    for (const { calls, accumulator } of this.#parts) {
      accumulator.results(start, end).forEach((vector, index) => vectors.set(calls[index]!, vector));
    }
    return this.#calls.map((call) => vectors.get(call)!);
  }
}
