import { valueAt } from '../../columns/vector.ts';
import type { Batches } from '../../execution/context.ts';
import { bindTotal } from '../../functions/aggregates/totals.ts';
import { newColumn } from '../../plan/columns.ts';
import type { Expression } from '../../plan/expression.ts';
import { type AggregateCall, columnsOf, type Plan, type WindowCall } from '../../plan/plan.ts';
import { childrenOf, someOperator } from '../../plan/traverse.ts';
import { wrapToBigint } from '../../types/exact.ts';
import { decimalType } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { counted } from '../../types/wording.ts';
import type { Note } from '../note.ts';
import { named } from './hit-wording.ts';

const ANY_BIGINT = decimalType(19, 0);

type Call = AggregateCall | WindowCall;

function inDecimals<T extends Call>(call: T): T {
  const bound = { ...call.bound, ...bindTotal(ANY_BIGINT), parameters: [ANY_BIGINT] };
  const cast: Expression = { kind: 'cast', args: [call.args[0]!], type: ANY_BIGINT };
  return { ...call, args: [cast], bound, column: newColumn('total', bound.returns) };
}

/** Each sum of BIGINTs in a plan, with an operator whose last column is that sum in DECIMALs. */
function exactSums(plan: Plan): { summand: Expression; exact: Plan }[] {
  const isSum = ({ name, args }: Call): boolean => name === 'sum' && args[0]!.type.kind === 'bigint';
  const own =
    plan.kind === 'aggregate'
      ? plan.aggregates
          .filter(isSum)
          .map((call) => ({ summand: call.args[0]!, exact: { ...plan, aggregates: [inDecimals(call)] } }))
      : plan.kind === 'window'
        ? plan.calls
            .filter(isSum)
            .map((call) => ({ summand: call.args[0]!, exact: { ...plan, calls: [inDecimals(call)] } }))
        : [];
  return [...childrenOf(plan).flatMap(exactSums), ...own];
}

/** For a plan in which something has overflowed: works out its sums again exactly, to see if it was one of them. */
export async function sumOverflowNotes(plan: Plan, run: (plan: Plan) => Batches): Promise<Note[]> {
  const notes: Note[] = [];
  for (const { summand, exact } of exactSums(plan)) {
    // A script of TRANSFORM is the user's program, which is not run twice.
    if (someOperator(exact, ({ kind }) => kind === 'transform')) continue;
    const last = columnsOf(exact).length - 1;
    let [count, first]: [number, Exact?] = [0];
    for await (const batch of run(exact)) {
      const totals = batch.column(last);
      for (let row = 0; row < batch.length; row++) {
        const total = valueAt(totals, row) as Exact | null;
        if (total === null || wrapToBigint(total) === total) continue;
        first ??= total;
        count++;
      }
    }
    if (first === undefined) continue;
    notes.push({
      cause: 'integer-overflow',
      message: `sum(${named(summand)}) is too large for BIGINT in ${counted(count, 'row')}, and Hive wraps around: it gave ${wrapToBigint(first)}, not ${first}. Write sum(CAST(${named(summand)} AS DECIMAL(38,0))).`,
    });
  }
  return notes;
}
