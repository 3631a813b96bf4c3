import { withoutFreeCasts } from '../../compiler/emit/cast.ts';
import { matchConditions } from '../../plan/conditions.ts';
import { columnsIn } from '../../plan/expression.ts';
import { rejectsNulls } from '../../plan/nulls.ts';
import { columnsOf, type Join } from '../../plan/plan.ts';
import { printExpression } from '../../plan/print-expression.ts';
import { someOperator } from '../../plan/traverse.ts';
import type { Side } from '../broadcast.ts';
import { sideNames } from '../source-name.ts';
import { type BothSides, joinExamples, keepsUnmatched, productiveRowsOf } from './join-examples.ts';
import type { Cells, Drawing, SentRow } from './picture.ts';
import { COLUMNS_SHOWN, describeInput, inOrderRead, type Layout, type Run, Sample } from './sample.ts';

const SIDES = ['left', 'right'] as const;
const JOINED_ROWS_READ = 256;

/** The joins that subqueries become are not drawn. */
const KINDS: Partial<Record<Join['type'], Drawing['kind']>> = {
  inner: 'JOIN',
  left: 'LEFT JOIN',
  right: 'RIGHT JOIN',
  full: 'FULL JOIN',
};

function forBoth<T>(make: (side: Side) => T): BothSides<T> {
  return { left: make('left'), right: make('right') };
}

function layoutOf(plan: Join, side: Side): Layout {
  const keys = plan.keys.map((key) => key[side]);
  const others = columnsOf(plan[side]).filter((column) =>
    keys.map(withoutFreeCasts).every((key) => key.kind !== 'column' || key.id !== column.id),
  );
  return { keys, others: others.slice(0, COLUMNS_SHOWN / 2) };
}

/**
 * The rows of a side that the first joined rows were made of. The starts of two large inputs may have no key in
 * common, whereas here every row comes with its partner.
 */
function readOffOutput(plan: Join, side: Side, { keys, others }: Layout, output: Sample): Sample {
  const columns = columnsOf(plan[side]);
  const batch = output.batch.project(
    columns.map(({ id }) => output.columns.findIndex((each) => each.id === id)),
  );
  const copies = new Sample(batch.slice(0, JOINED_ROWS_READ), columns, false);
  const used = columnsIn([...keys, ...others, ...(plan.condition ? [plan.condition] : [])]);
  const texts = copies.print(
    columns.filter(({ id }) => used.has(id)),
    copies.rows,
    (text) => text,
  );
  const mayBePadding = keepsUnmatched(plan, side === 'left' ? 'right' : 'left');
  const real = copies.rows.filter((row) => !mayBePadding || texts[row]!.some((cell) => cell !== null));
  const distinct = new Map(real.map((row) => [JSON.stringify(texts[row]), row]));
  return new Sample(copies.take([...distinct.values()]), columns, false);
}

function samplesOf(plan: Join, layouts: BothSides<Layout>, run: Run): BothSides<Sample> | undefined {
  const { left, right } = forBoth((side) => Sample.of(plan[side], run));
  if (left?.isWhole && right?.isWhole) return { left, right };
  // Where NULL can match, a row of NULLs cannot be told from an outer join's padding.
  const canNullMatch = SIDES.some(
    (side) => !matchConditions(plan).some((each) => rejectsNulls(each, columnsIn(columnsOf(plan[side])))),
  );
  const output = plan.type !== 'inner' && canNullMatch ? undefined : Sample.of(plan, run);
  return output && forBoth((side) => readOffOutput(plan, side, layouts[side], output));
}

export function drawJoin(plan: Join, run: Run, broadcast: Side | undefined): Drawing | undefined {
  const kind = KINDS[plan.type];
  const layouts = forBoth((side) => layoutOf(plan, side));
  const samples = kind && samplesOf(plan, layouts, run);
  if (!kind || !samples) return undefined;
  const reducers = broadcast ? 0 : run.reducers;
  // A row whose partners were dropped early, for the sake of a later join, would seem to have none.
  const wereRowsDropped = SIDES.some((side) =>
    someOperator(plan[side], (below) => Boolean(run.profile.get(below)?.droppedEarly)),
  );
  const examples = joinExamples(plan, samples).flatMap((example) =>
    wereRowsDropped ? productiveRowsOf(example) : example,
  );

  const sent: SentRow[] = [];
  const places = forBoth((side) => {
    const [sample, layout] = [samples[side], layouts[side]];
    const rows = inOrderRead(examples.flatMap(({ shown }) => shown[side]));
    const first = sent.length;
    sent.push(
      ...sample.send(rows, layout, sample.reducersOf(rows, layout.keys, reducers || 1), SIDES.indexOf(side)),
    );
    return new Map(rows.map((row, at) => [row, first + at]));
  });

  // An inner join's two keys are equal, so one is enough.
  const keysShown = (side: Side): number => (kind === 'JOIN' && side === 'right' ? 0 : plan.keys.length);
  const cellsOf = (side: Side, row: number | undefined): Cells => {
    if (row === undefined) return Array<null>(keysShown(side) + layouts[side].others.length).fill(null);
    const { key, cells } = sent[places[side].get(row)!]!;
    return [...key.slice(0, keysShown(side)), ...cells];
  };
  const calls = examples.map(({ all, shown, pairs }) => {
    const received = SIDES.flatMap((side) => shown[side].map((row) => places[side].get(row)!));
    return {
      reducer: sent[received[0]!]!.reducer,
      received,
      unshown: samples.left.isWhole ? SIDES.map((side) => all[side].length - shown[side].length) : undefined,
      output: pairs.map((pair) => SIDES.flatMap((side) => cellsOf(side, pair[side]))),
    };
  });

  const names = sideNames(plan);
  const inputs = forBoth((side) => ({ ...describeInput(plan[side], layouts[side], run), name: names[side] }));
  return {
    kind,
    title: `${names.left} ${kind} ${names.right} ON ${matchConditions(plan).map(printExpression).join(' AND ')}`,
    broadcast: broadcast && SIDES.indexOf(broadcast),
    reducers,
    inputs: [inputs.left, inputs.right],
    outputColumns: SIDES.flatMap((side) => [
      ...inputs[side].keyColumns.slice(0, keysShown(side)),
      ...inputs[side].columns,
    ]),
    sent,
    calls,
  };
}
