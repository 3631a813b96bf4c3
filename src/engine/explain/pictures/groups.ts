import { KeyIndex } from '../../execution/keys/key-index.ts';
import { distinctExpressions } from '../../plan/identity.ts';
import type { Aggregate, AggregateCall } from '../../plan/plan.ts';
import { printCall } from '../describe.ts';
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

function headingOf(call: AggregateCall): string {
  return call.args.length === 0 ? `${call.name}(*)` : printCall(call);
}

export function drawGroups(plan: Aggregate, run: Run): Drawing | undefined {
  const [input, output] = [Sample.of(plan.input, run), Sample.of(plan, run)];
  if (!input || !output) return undefined;
  const keys = plan.keys.map(({ expression }) => expression);
  const keyColumns = plan.keys.map(({ column }) => column);
  const aggregates = plan.aggregates.slice(0, COLUMNS_SHOWN);
  const others = distinctExpressions(aggregates.flatMap(({ args }) => args)).slice(0, COLUMNS_SHOWN);

  const index = new KeyIndex(keyColumns.map(({ type }) => type));
  const inputRows = input.rowsByKey(keys, index);
  const outputRows = output.rowsByKey(keyColumns, index);
  const groups = inputRows
    .map((all, id) => ({ all, made: outputRows[id]! }))
    .filter(({ made }) => made.length > 0)
    .slice(0, KEYS_SHOWN);

  const rows = inOrderRead(groups.flatMap(({ all }) => all.slice(0, ROWS_FOR_EACH_KEY)));
  const sent = input.send(rows, { keys, others }, input.reducersOf(rows, keys, run.reducers));
  const calls = groups.map(({ all, made }) => {
    const received = all.slice(0, ROWS_FOR_EACH_KEY).map((row) => rows.indexOf(row));
    return {
      reducer: sent[received[0]!]!.reducer,
      received,
      unshown: input.isWhole ? [all.length - received.length] : undefined,
      output: output.print([...keyColumns, ...aggregates.map(({ column }) => column)], made),
    };
  });
  const described = describeInput(plan.input, { keys, others }, run);
  return {
    kind: 'GROUP BY',
    title: `GROUP BY ${described.keyColumns.join(', ')}`,
    reducers: run.reducers,
    inputs: [described],
    outputColumns: [...described.keyColumns, ...aggregates.map(headingOf)],
    sent,
    calls,
  };
}
