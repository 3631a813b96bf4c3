import { columnsOf } from '../plan/plan.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { Analysis } from './analysis.ts';
import { repeatedColumnError } from './name-errors.ts';
import type { Output, QueryPlan } from './query-plan.ts';
import { type Relation, Scope, type ScopeColumn } from './scope.ts';

/** A query's result as a table called `alias`, with its columns renamed if `names` are given. */
export function asTable(
  { plan, outputs }: QueryPlan,
  alias: Name,
  names: readonly Name[] | undefined,
  analysis: Analysis,
): Relation {
  if (names && names.length > outputs.length) {
    throw analysis.error(
      `${alias.text} names ${names.length} columns, but its query selects ${outputs.length}`,
      { span: alias.span },
    );
  }
  const firsts = new Map<string, Output>();
  const columns = columnsOf(plan).map((column, i): ScopeColumn => {
    const output = outputs[i]!;
    const name = names?.[i]?.text ?? output.name;
    const first = firsts.get(name) ?? output;
    firsts.set(name, first);
    // The same column may be selected twice. Two columns of one name from two tables fail only where that name is
    // used.
    if (first !== output && first.source !== undefined && first.source === output.source) {
      return { table: alias.text, name: `_col${i}`, column };
    }
    if (first === output || (first.table && output.table)) return { table: alias.text, name, column };
    throw repeatedColumnError(name, alias.text, alias.span, analysis);
  });
  return { plan, scope: new Scope(columns, [alias.text]) };
}
