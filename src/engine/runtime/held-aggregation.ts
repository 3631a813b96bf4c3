import { castTo } from '../analyzer/fold.ts';
import { Batch } from '../columns/batch.ts';
import { firstRows } from '../columns/byte-index.ts';
import { concatenateBatches } from '../columns/concatenate.ts';
import { GroupedCalls } from '../execution/aggregate/grouped-calls.ts';
import { KeyIndex } from '../execution/keys/key-index.ts';
import { totals } from '../functions/aggregates/totals.ts';
import type { CallContext } from '../functions/definition.ts';
import { newColumn } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import type { AggregateCall } from '../plan/plan.ts';
import type { HiveType } from '../types/type.ts';

/** `count`, `sum`, `avg`, `min` and `max` read nothing of the session. */
const NO_SESSION: CallContext = {
  user: '',
  database: '',
  now: 0,
  timeZone: 'UTC',
  random: () => 0,
  setting: () => undefined,
};

/** A call such as `sum(price)`. `sum` and `avg` take only numbers, and `count` may have no argument. */
export function totalCall(
  name: 'count' | 'sum' | 'avg' | 'min' | 'max',
  argument: Column | undefined,
  distinct: boolean,
): AggregateCall {
  const given = argument ? [argument] : [];
  const bound = totals.find((definition) => definition.name === name)!.bind(given, NO_SESSION);
  const args = given.map((column) => castTo(column, bound.parameters[0]!));
  return { column: newColumn(name, bound.returns), name, args, distinct, bound };
}

/** GROUP BY over batches that are held. Groups are numbered as first seen; without keys there is always one. */
export class HeldAggregation {
  readonly #keys: readonly number[];
  readonly #types: readonly HiveType[];
  readonly #index?: KeyIndex;
  readonly #calls: GroupedCalls;
  readonly #firstSeen: Batch[] = [];

  /** `keys` are positions in `columns`. */
  constructor(columns: readonly Column[], keys: readonly number[], calls: readonly AggregateCall[]) {
    this.#keys = keys;
    this.#types = keys.map((key) => columns[key]!.type);
    this.#index = keys.length > 0 ? new KeyIndex(this.#types) : undefined;
    this.#calls = new GroupedCalls(calls, columns, keys.length > 0);
    this.#calls.grow(this.size);
  }

  get size(): number {
    return this.#index?.size ?? 1;
  }

  add(batch: Batch): void {
    if (!this.#index) return this.#calls.add(batch, null);
    const keys = batch.project(this.#keys);
    const known = this.size;
    const groups = this.#index.insert(keys.columns(), keys.length);
    this.#calls.grow(this.size);
    this.#calls.add(batch, groups);
    if (this.size > known) this.#firstSeen.push(keys.take(firstRows(groups, known, this.size)));
  }

  /** The number of each row's group. `keys` has the key columns alone, and only keys that were added. */
  groupsOf(keys: Batch): Int32Array {
    return (
      this.#index?.insert(keys.columns(), keys.length).slice(0, keys.length) ?? new Int32Array(keys.length)
    );
  }

  /** A row for each group, with its keys. */
  keys(): Batch {
    return this.#index ? concatenateBatches(this.#types, this.#firstSeen) : new Batch(1, []);
  }

  /** A row for each group, with the result of each call. */
  results(): Batch {
    return new Batch(this.size, this.#calls.results(0, this.size));
  }
}
