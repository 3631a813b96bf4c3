import type { Batch } from '../columns/batch.ts';
import { valueAt, valuesOf } from '../columns/vector.ts';
import { compileProjection } from '../compiler/evaluate.ts';
import type { OperatorProfile } from '../execution/context.ts';
import { KeyIndex } from '../execution/keys/key-index.ts';
import { reducerOf } from '../execution/sort/shuffle.ts';
import type { PictureTable, SentRow, ShufflePicture } from './shuffle-picture.ts';
import { type Column, type Expression, isVolatile } from '../plan/expression.ts';
import { distinctExpressions } from '../plan/identity.ts';
import { type Aggregate, columnsOf, type Join, type Plan, type Shuffle } from '../plan/plan.ts';
import { printExpression } from '../plan/print-expression.ts';
import { childrenOf, expressionsOf } from '../plan/traverse.ts';
import { comparatorFor } from '../types/compare.ts';
import { printerFor } from '../types/print.ts';

const MAX_PICTURES = 3;
const KEYS_SHOWN = 3;
const ROWS_FOR_EACH_KEY = 3;
const COLUMNS_SHOWN = 4;
const CELL_CHARACTERS = 40;

type Cells = (string | null)[];

interface Run {
  readonly profile: ReadonlyMap<Plan, OperatorProfile>;
  readonly reducersOf: (plan: Plan) => number;
}

/** The first rows that an operator put out. */
class Sample {
  readonly #batch: Batch;
  readonly #columns: readonly Column[];

  constructor(batch: Batch, plan: Plan) {
    this.#batch = batch;
    this.#columns = columnsOf(plan);
  }

  get length(): number {
    return this.#batch.length;
  }

  compute(expressions: readonly Expression[], rows?: readonly number[]): Batch {
    return compileProjection(
      expressions,
      this.#columns,
    )(rows ? this.#batch.take(Int32Array.from(rows)) : this.#batch);
  }

  print(expressions: readonly Expression[], rows: readonly number[]): Cells[] {
    const vectors = this.compute(expressions, rows).columns();
    const printers = expressions.map(({ type }) => printerFor(type));
    return rows.map((_, row) =>
      vectors.map((vector, at) => {
        const value = valueAt(vector, row);
        return value === null ? null : printers[at]!(value).slice(0, CELL_CHARACTERS);
      }),
    );
  }

  /** A few rows for each of the first few keys, key by key. */
  rowsByKey(keys: readonly Expression[]): number[][] {
    const ids = new KeyIndex(keys.map(({ type }) => type)).insert(this.compute(keys).columns(), this.length);
    const groups: number[][] = [];
    ids.forEach((id, row) => {
      if (id < KEYS_SHOWN && (groups[id] ??= []).length < ROWS_FOR_EACH_KEY) groups[id]!.push(row);
    });
    return groups;
  }

  send(
    rows: readonly number[],
    keys: readonly Expression[],
    cells: readonly Expression[],
    reducer: Expression,
    input = 0,
  ): SentRow[] {
    const [keyTexts, cellTexts] = [this.print(keys, rows), this.print(cells, rows)];
    const reducers = valuesOf(this.compute([reducer], rows).column(0)) as number[];
    return rows.map((_, at) => ({
      key: keyTexts[at]!,
      reducer: reducers[at]!,
      input,
      cells: cellTexts[at]!,
    }));
  }
}

function sampleOf(plan: Plan, { profile }: Run): Sample | undefined {
  const batch = profile.get(plan)?.firstRows;
  return batch && new Sample(batch, plan);
}

function tableOf(plan: Plan, shown: readonly Expression[], { profile }: Run): PictureTable {
  return { columns: shown.map(printExpression), rows: profile.get(plan)?.rows ?? 0 };
}

function pictureGroups(plan: Aggregate, run: Run): ShufflePicture | undefined {
  const [input, output] = [sampleOf(plan.input, run), sampleOf(plan, run)];
  if (!input || !output) return undefined;
  const keys = plan.keys.map(({ expression }) => expression);
  const shown = plan.aggregates.slice(0, COLUMNS_SHOWN);
  const args = distinctExpressions(shown.flatMap((call) => call.args)).slice(0, COLUMNS_SHOWN);
  const reducers = run.reducersOf(plan);
  // Groups come out in the order first seen, so the first keys read are the first groups.
  const groups = input.rowsByKey(keys).slice(0, output.length);
  const rows = groups.flat().sort((a, b) => a - b);
  const sent = input.send(rows, keys, args, reducerOf(keys, reducers));
  const results = output.print(
    [...plan.keys, ...shown].map(({ column }) => column),
    [...groups.keys()],
  );
  const names = shown.map(
    ({ name, args: own, distinct }) =>
      `${name}(${distinct ? 'distinct ' : ''}${own.map(printExpression).join(', ') || '*'})`,
  );
  const calls = groups.map((group, at) => {
    const received = group.map((row) => rows.indexOf(row));
    return { reducer: sent[received[0]!]!.reducer, received, output: [results[at]!] };
  });
  // A join above may have dropped groups before they were counted.
  const areSame = calls.every(({ received, output: [made] }) =>
    sent[received[0]!]!.key.every((cell, at) => cell === made![at]),
  );
  const keyColumns = keys.map(printExpression);
  const made = { ...tableOf(plan, [], run), columns: [...keyColumns, ...names] };
  return areSame
    ? {
        kind: 'GROUP BY',
        keyColumns,
        reducers,
        inputs: [tableOf(plan.input, args, run)],
        output: made,
        sent,
        calls,
      }
    : undefined;
}

/** Each joined row holds the two rows that met, so both inputs are read off the output. */
function pictureJoin(plan: Join, run: Run): ShufflePicture | undefined {
  const output = sampleOf(plan, run);
  if (!output) return undefined;
  const reducers = run.reducersOf(plan);
  const sides = (['left', 'right'] as const).map((side) => {
    const keys = plan.keys.map((key) => key[side]);
    const others = columnsOf(plan[side]).filter(
      ({ id }) => !keys.some((key) => key.kind === 'column' && key.id === id),
    );
    return { plan: plan[side], keys, shown: others.slice(0, COLUMNS_SHOWN / 2) };
  });
  const lead = sides[plan.type === 'right' ? 1 : 0]!;
  const shown = [...lead.keys, ...sides.flatMap((side) => side.shown)];
  const groups = output.rowsByKey(sides.flatMap(({ keys }) => keys));
  const sent: SentRow[] = [];
  const received = groups.map((): number[] => []);
  sides.forEach((side, input) => {
    groups.forEach((group, at) => {
      const rows = output.send(group, side.keys, side.shown, reducerOf(side.keys, reducers), input);
      // A side that only pads an outer join sent nothing, and a row that matched several was sent once.
      const real = rows.filter(({ key, cells }) => [...key, ...cells].some((cell) => cell !== null));
      for (const row of new Map(real.map((each) => [JSON.stringify(each.cells), each])).values())
        received[at]!.push(sent.push(row) - 1);
    });
  });
  const calls = groups.flatMap((group, at) =>
    received[at]!.length > 0
      ? [
          {
            reducer: sent[received[at]![0]!]!.reducer,
            received: received[at]!,
            output: output.print(shown, group),
          },
        ]
      : [],
  );
  const inputs = sides.map((side) => tableOf(side.plan, side.shown, run));
  return {
    kind: 'JOIN',
    keyColumns: lead.keys.map(printExpression),
    reducers,
    inputs,
    output: tableOf(plan, shown, run),
    sent,
    calls,
  };
}

function pictureSort(plan: Shuffle, run: Run): ShufflePicture | undefined {
  const input = sampleOf(plan.input, run);
  if (!input) return undefined;
  const reducers = run.reducersOf(plan);
  const sortKeys = plan.sortBy.map(({ expression }) => expression);
  const keys = distinctExpressions([...plan.distributeBy, ...sortKeys]);
  const others = distinctExpressions([...keys, ...columnsOf(plan)]).slice(
    keys.length,
    keys.length + COLUMNS_SHOWN / 2,
  );
  const rows = [...Array(Math.min(input.length, KEYS_SHOWN * ROWS_FOR_EACH_KEY)).keys()];
  const sent = input.send(rows, keys, others, reducerOf(plan.distributeBy, reducers));
  const values = input.compute(sortKeys, rows).columns().map(valuesOf);
  const compare = (a: number, b: number): number =>
    plan.sortBy.reduce((order, { expression, descending, nullsFirst }, at) => {
      const [x, y] = [values[at]![a]!, values[at]![b]!];
      const isReversed = x === null || y === null ? !nullsFirst : descending;
      return order || comparatorFor(expression.type)(x, y) * (isReversed ? -1 : 1);
    }, 0);
  const calls = [...new Set(sent.map(({ reducer }) => reducer))]
    .sort((a, b) => a - b)
    .map((reducer) => {
      const received = rows.filter((row) => sent[row]!.reducer === reducer);
      return {
        reducer,
        received,
        output: received.toSorted(compare).map((row) => [...sent[row]!.key, ...sent[row]!.cells]),
      };
    });
  const output = tableOf(plan, [...keys, ...others], run);
  return {
    kind: 'SORT BY',
    keyColumns: keys.map(printExpression),
    reducers,
    inputs: [tableOf(plan.input, others, run)],
    output,
    sent,
    calls,
  };
}

function pictureOf(plan: Plan, run: Run): ShufflePicture | undefined {
  const isShuffled =
    plan.kind === 'shuffle' || ((plan.kind === 'aggregate' || plan.kind === 'join') && plan.keys.length > 0);
  // Computed again, a random key would not be the one that the run had.
  if (!isShuffled || expressionsOf(plan).some(isVolatile)) return undefined;
  if (plan.kind === 'shuffle') return pictureSort(plan, run);
  if (plan.kind === 'aggregate') return pictureGroups(plan, run);
  return ['inner', 'left', 'right', 'full'].includes(plan.type) ? pictureJoin(plan, run) : undefined;
}

/** Pictures of the last few shuffles of a plan that has run, in the order that they happened. */
export function pictureShuffles(root: Plan, run: Run): ShufflePicture[] {
  const pictures: ShufflePicture[] = [];
  for (const queue = [root]; queue.length > 0 && pictures.length < MAX_PICTURES; ) {
    const plan = queue.shift()!;
    const picture = pictureOf(plan, run);
    if (picture) pictures.unshift(picture);
    queue.push(...childrenOf(plan));
  }
  return pictures;
}
