import type { Batch } from '../../columns/batch.ts';
import { withRoom } from '../../columns/scratch.ts';
import { type Vector, vectorOf } from '../../columns/vector.ts';
import { RowLoop } from '../../compiler/row-loop.ts';
import {
  type AccumulatorState,
  accumulateTemplate,
  cellsFor,
  methodFor,
  type Slot,
} from '../../compiler/templates/accumulate.ts';
import type { Column } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { combine, finishNumbers } from './finish.ts';
import type { Value } from '../../types/value.ts';

const BYTES_PER_STATE = 64;

/** The running values of some aggregates, for groups numbered from 0. It does not look at `distinct`. */
export class Accumulator {
  readonly #slots: Slot[] = [];
  readonly #overflows: Map<number, Value>[] = [];
  readonly #stride: number;
  readonly #loop: RowLoop<void, AccumulatorState>;
  #cells = new Float64Array(0);
  #groupCount = 0;

  constructor(calls: readonly AggregateCall[], columns: readonly Column[], grouped: boolean) {
    let offset = 0;
    for (const call of calls) {
      const method = methodFor(call);
      const overflows = new Map<number, Value>();
      const overflow = (group: number, value: Value): void => {
        overflows.set(group, combine(method, call, overflows.get(group) ?? null, value));
      };
      this.#slots.push({ call, method, offset, states: [], overflow });
      this.#overflows.push(overflows);
      offset += cellsFor(method);
    }
    this.#stride = offset;
    const args = calls.flatMap((call) => call.args);
    this.#loop = new RowLoop(args, columns, accumulateTemplate(this.#slots, offset, grouped));
  }

  get bytes(): number {
    return this.#slots.reduce(
      (sum, { states }) => sum + states.length * BYTES_PER_STATE,
      this.#cells.byteLength,
    );
  }

  /** Makes room for groups up to `groupCount`. */
  grow(groupCount: number): void {
    this.#groupCount = groupCount;
    this.#cells = withRoom(this.#cells, groupCount * this.#stride);
    for (const { method, states, call } of this.#slots) {
      if (method === 'fold') while (states.length < groupCount) states.push(call.bound.fold.start());
    }
  }

  add(batch: Batch, groups: Int32Array | null): void {
    if (this.#slots.length > 0) this.#loop.run(batch, { cells: this.#cells, groups });
  }

  /** For each aggregate, its results for the groups `start` to `end`. */
  results(start = 0, end: number = this.#groupCount): Vector[] {
    const cells = this.#cells.subarray(start * this.#stride, end * this.#stride);
    return this.#slots.map((slot, index) => {
      if (slot.method !== 'fold') {
        const overflows = this.#overflows[index]!;
        return finishNumbers(
          slot,
          cells,
          this.#stride,
          overflows.size > 0 ? (row) => overflows.get(start + row) : undefined,
        );
      }
      const { fold, returns } = slot.call.bound;
      return vectorOf(
        returns,
        slot.states.slice(start, end).map((state) => fold.result(state)),
      );
    });
  }
}
