import type { Batch } from '../../columns/batch.ts';
import { gatherIntegers } from '../../columns/take.ts';
import type { Vector } from '../../columns/vector.ts';
import type { Column } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { Accumulator, type RunningValues } from './accumulator.ts';
import { type NewRows, newRowsFor } from './new-rows.ts';

interface Part {
  readonly calls: readonly AggregateCall[];
  readonly accumulator: Accumulator;
  readonly newRows?: NewRows;
}

/** A list of aggregates over numbered groups. The plain ones share one loop; one that skips repeats sees its own rows. */
export class GroupedCalls {
  readonly #calls: readonly AggregateCall[];
  readonly #parts: readonly Part[];

  constructor(calls: readonly AggregateCall[], columns: readonly Column[], grouped: boolean) {
    const partOf = (some: readonly AggregateCall[], newRows?: NewRows): Part => ({
      calls: some,
      accumulator: new Accumulator(some, columns, grouped),
      newRows,
    });
    this.#calls = calls;
    const filters = calls.map((call) => newRowsFor(call, columns));
    this.#parts = [
      partOf(calls.filter((_, at) => !filters[at])),
      ...filters.flatMap((newRows, at) => (newRows ? [partOf([calls[at]!], newRows)] : [])),
    ];
  }

  get bytes(): number {
    return this.#parts.reduce((sum, part) => sum + part.accumulator.bytes + (part.newRows?.bytes ?? 0), 0);
  }

  grow(groupCount: number): void {
    for (const { accumulator } of this.#parts) accumulator.grow(groupCount);
  }

  add(batch: Batch, groups: Int32Array | null): void {
    for (const { accumulator, newRows } of this.#parts) {
      const rows = newRows?.of(batch, groups);
      if (!rows) accumulator.add(batch, groups);
      else if (rows.length > 0) accumulator.add(batch.take(rows), groups && gatherIntegers(groups, rows));
    }
    this.#addHeld(false);
  }

  drain(): RunningValues[] {
    this.#addHeld(true);
    return this.#parts.map(({ accumulator }) => accumulator.drain());
  }

  /** Takes in what a twin has drained of later rows. None of the calls may be DISTINCT. */
  merge(later: readonly RunningValues[], groups: Int32Array): void {
    for (const [at, { accumulator }] of this.#parts.entries()) accumulator.merge(later[at]!, groups);
  }

  setAside(): () => void {
    const rejoins = this.#parts.map(({ accumulator }) => accumulator.setAside());
    return () => rejoins.forEach((rejoin) => rejoin());
  }

  release(): void {
    for (const { newRows } of this.#parts) newRows?.release?.();
  }

  /** For each aggregate, its results for the groups `start` to `end`. */
  results(start: number, end: number): Vector[] {
    this.#addHeld(true);
    const vectors = new Map<AggregateCall, Vector>();
    for (const { calls, accumulator } of this.#parts) {
      accumulator.results(start, end).forEach((vector, index) => vectors.set(calls[index]!, vector));
    }
    return this.#calls.map((call) => vectors.get(call)!);
  }

  #addHeld(isLast: boolean): void {
    for (const { accumulator, newRows } of this.#parts) {
      const held = newRows?.takeHeld?.(isLast);
      if (held) accumulator.add(held.rows, held.groups);
    }
  }
}
