import type { Batch } from '../../columns/batch.ts';
import { withRoom } from '../../columns/scratch.ts';
import { type Vector, vectorOf } from '../../columns/vector.ts';
import { Int64Totals } from '../../compiler/int64-totals.ts';
import { RowLoop } from '../../compiler/row-loop.ts';
import {
  accumulateTemplate,
  type AccumulatorState,
  cellsFor,
  type Method,
  methodFor,
  type Slot,
} from '../../compiler/templates/accumulate.ts';
import { type Column, isVolatile } from '../../plan/expression.ts';
import { keyOf } from '../../plan/identity.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { isFloating } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { combine, finishNumbers } from './finish.ts';
import { mergeCells, setCellAside } from './merge-cells.ts';

const BYTES_PER_STATE = 64;

type Place = Slot & { readonly overflows: Map<number, Value> };

/** What an accumulator has added up, as data that can be sent to another thread. */
export interface RunningValues {
  readonly cells: Float64Array;
  /** For each slot: by group, what its cells could not hold; and the states of a fold. */
  readonly slots: readonly {
    readonly wide: ReadonlyMap<number, Value>;
    readonly states: readonly unknown[];
  }[];
}

/** Whether an aggregate adds doubles, so that its last digits depend on the order of the additions. */
export function isRounded({ name, bound }: AggregateCall): boolean {
  return isFloating(bound.returns) && name !== 'min' && name !== 'max';
}

function newSlot(call: AggregateCall, method: Method, offset: number): Place {
  const overflows = new Map<number, Value>();
  const overflow = (group: number, value: Value): void => {
    overflows.set(group, combine(method, call, overflows.get(group) ?? null, value));
  };
  return {
    call,
    method,
    offset,
    states: [],
    overflow,
    overflows,
    int64: new Int64Totals(method === 'exact-sum', overflow),
  };
}

/** Calls with the same key can be kept in one place. */
function stateKeyOf(call: AggregateCall, method: Method): unknown {
  const { args, bound } = call;
  if (args.some(isVolatile)) return call;
  if (method !== 'fold') return `${method} ${args.map(keyOf).join()}`;
  // A NULL in any argument would skip the row.
  const skipsAlike = args.slice(1).every((each) => each.kind === 'literal' && each.value !== null);
  return bound.fold.keepsValues && skipsAlike ? `values ${keyOf(args[0]!)}` : call;
}

/** The running values of some aggregates, for groups numbered from 0. It does not look at `distinct`. */
export class Accumulator {
  /** For each call, where it is kept. `sum` and `avg` of one argument share a place. */
  readonly #places: Place[];
  /** The places, each once. */
  readonly #slots: Place[];
  readonly #stride: number;
  readonly #loop: RowLoop<void, AccumulatorState>;
  #cells = new Float64Array(0);
  #groupCount = 0;

  constructor(calls: readonly AggregateCall[], columns: readonly Column[], grouped: boolean) {
    const slots = new Map<unknown, Place>();
    let stride = 1;
    this.#places = calls.map((call) => {
      const method = methodFor(call);
      const key = stateKeyOf(call, method);
      if (!slots.has(key)) {
        slots.set(key, newSlot(call, method, stride));
        stride += cellsFor(method);
      }
      return { ...slots.get(key)!, call };
    });
    this.#stride = stride;
    this.#slots = [...slots.values()];
    const args = this.#slots.flatMap(({ call }) => call.args);
    this.#loop = new RowLoop(args, columns, accumulateTemplate(this.#slots, stride, grouped));
  }

  get bytes(): number {
    return this.#places.reduce(
      (sum, { states, call, int64 }) =>
        sum + int64.bytes + states.length * BYTES_PER_STATE + (call.bound.fold.bytes?.() ?? 0),
      this.#groupCount * this.#stride * Float64Array.BYTES_PER_ELEMENT,
    );
  }

  /** The state of each group, for an accumulator of one aggregate that is kept as a fold. */
  get foldStates(): unknown[] {
    return this.#places[0]!.states;
  }

  /** Makes room for groups up to `groupCount`. */
  grow(groupCount: number): void {
    this.#groupCount = groupCount;
    if (this.#places.length === 0) return;
    this.#cells = withRoom(this.#cells, groupCount * this.#stride);
    for (const { method, states, call } of this.#places) {
      if (method === 'fold') while (states.length < groupCount) states.push(call.bound.fold.start());
    }
  }

  add(batch: Batch, groups: Int32Array | null): void {
    if (this.#places.length > 0)
      this.#loop.run(batch, { cells: this.#cells, groups, groupCount: this.#groupCount });
  }

  /** Hands over what has been added, and starts again with the same groups. */
  drain(): RunningValues {
    const cells = this.#cells.slice(0, this.#groupCount * this.#stride);
    this.#cells.fill(0, 0, cells.length);
    const slots = this.#slots.map(({ int64, overflow, overflows, states }) => {
      int64.drain(overflow);
      const wide = new Map(overflows);
      overflows.clear();
      return { wide, states: states.splice(0) };
    });
    this.grow(this.#groupCount);
    return { cells, slots };
  }

  /** Takes in what a twin has drained of later rows. Its group `n` is `groups[n]` here. */
  merge({ cells, slots }: RunningValues, groups: Int32Array): void {
    mergeCells({ earlier: this.#cells, later: cells, groups, stride: this.#stride }, this.#slots);
    for (const [at, { overflow, states, call }] of this.#slots.entries()) {
      for (const [group, value] of slots[at]!.wide) overflow(groups[group]!, value);
      slots[at]!.states.forEach((later, group) => {
        states[groups[group]!] = call.bound.fold.merge(states[groups[group]!], later);
      });
    }
  }

  /** Starts the rounded sums afresh. Gives the function that merges what has been added since into what was before. */
  setAside(): () => void {
    const rejoins = this.#slots
      .filter(({ call }) => isRounded(call))
      .map(({ method, offset, states, call }): (() => void) => {
        if (method !== 'fold') {
          const used = this.#cells.subarray(0, this.#groupCount * this.#stride);
          const addBack = setCellAside(used, this.#stride, offset + 1);
          return () => addBack(this.#cells);
        }
        const { fold } = call.bound;
        const earlier = states.splice(0);
        return () =>
          states.forEach(
            (later, group) => (states[group] = fold.merge(earlier[group] ?? fold.start(), later)),
          );
      });
    this.grow(this.#groupCount);
    return () => rejoins.forEach((rejoin) => rejoin());
  }

  /** For each aggregate, its results for the groups `start` to `end`. */
  results(start = 0, end: number = this.#groupCount): Vector[] {
    const cells = this.#cells.subarray(start * this.#stride, end * this.#stride);
    return this.#places.map((slot) => {
      if (slot.method !== 'fold') {
        const { overflows, int64, method, call } = slot;
        const wideOf = (row: number): Value =>
          combine(method, call, overflows.get(start + row) ?? null, int64.valueOf(start + row));
        return finishNumbers(
          slot,
          cells,
          this.#stride,
          overflows.size + int64.bytes > 0 ? wideOf : undefined,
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
