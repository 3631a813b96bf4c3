import { valuesOf } from '../../columns/vector.ts';
import { distinctExpressions } from '../../plan/identity.ts';
import type { Shuffle, SortKey } from '../../plan/plan.ts';
import { printExpression } from '../../plan/print-expression.ts';
import { comparatorFor } from '../../types/compare.ts';
import type { Value } from '../../types/value.ts';
import { printSortKey } from '../describe.ts';
import type { Drawing } from './picture.ts';
import {
  COLUMNS_SHOWN,
  describeInput,
  inOrderRead,
  KEYS_SHOWN,
  ROWS_FOR_EACH_KEY,
  type Run,
  Sample,
} from './sample.ts';

function compareBy({ expression, descending, nullsFirst }: SortKey, a: Value, b: Value): number {
  if (a === null || b === null) return (Number(a === null) - Number(b === null)) * (nullsFirst ? -1 : 1);
  return comparatorFor(expression.type)(a, b) * (descending ? -1 : 1);
}

function clause(words: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${words} ${items.join(', ')}`] : [];
}

export function drawSort({ input: plan, distributeBy, sortBy }: Shuffle, run: Run): Drawing | undefined {
  const input = Sample.of(plan, run);
  if (!input) return undefined;
  const sortKeys = sortBy.map(({ expression }) => expression);
  const keys = distinctExpressions([...distributeBy, ...sortKeys]);
  const others = distinctExpressions([...keys, ...input.columns])
    .slice(keys.length)
    .slice(0, COLUMNS_SHOWN / 2);

  // Rows without a key are dealt from a fixed seed, so they go where they went in the run.
  const reducers = input.reducersOf(input.rows, distributeBy, run.reducers);
  const rows = input.rows.slice(0, KEYS_SHOWN * ROWS_FOR_EACH_KEY);
  const sent = input.send(rows, { keys, others }, reducers);
  const values = input.compute(sortKeys, rows).map(valuesOf);
  const compare = (a: number, b: number): number =>
    sortBy.reduce((order, key, at) => order || compareBy(key, values[at]![a]!, values[at]![b]!), 0);
  const calls = inOrderRead(new Set(sent.map(({ reducer }) => reducer))).map((reducer) => {
    const received = rows.filter((row) => reducers[row] === reducer);
    const total = reducers.filter((each) => each === reducer).length;
    return {
      reducer,
      received,
      unshown: input.isWhole ? [total - received.length] : undefined,
      output: received.toSorted(compare).map((row) => [...sent[row]!.key, ...sent[row]!.cells]),
    };
  });
  return {
    kind: sortBy.length > 0 ? 'SORT BY' : 'DISTRIBUTE BY',
    title: [
      ...clause('DISTRIBUTE BY', distributeBy.map(printExpression)),
      ...clause('SORT BY', sortBy.map(printSortKey)),
    ].join(' '),
    reducers: run.reducers,
    inputs: [describeInput(plan, { keys, others }, run)],
    outputColumns: [...keys, ...others].map(printExpression),
    sent,
    calls,
  };
}
