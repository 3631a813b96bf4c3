import { columnsOf } from '../plan/plan.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { JoinSource, LateralView, Source } from '../syntax/tree/query.ts';
import type { Analysis } from './analysis.ts';
import { analyzeArguments } from './calls.ts';
import type { Clause } from './clause.ts';
import { analyzeJoin } from './joins.ts';
import { repeatedColumnError } from './name-errors.ts';
import { analyzeNestedQuery, type Output, type QueryPlan } from './query.ts';
import { type Relation, Scope, type ScopeColumn } from './scope.ts';
import { generate } from './table-functions.ts';
import { analyzeTable } from './tables.ts';
import { analyzeUniqueJoin } from './unique-join.ts';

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
    // The very same column may be selected twice. Namesakes from two tables are refused only where they are named.
    if (first !== output && first.source !== undefined && first.source === output.source) {
      return { table: alias.text, name: `_col${i}`, column };
    }
    if (first === output || (first.table && output.table)) return { table: alias.text, name, column };
    throw repeatedColumnError(name, alias.text, alias.span, analysis);
  });
  return { plan, scope: new Scope(columns, [alias.text]) };
}

function analyzeLateralView(node: LateralView, { plan, scope }: Relation, analysis: Analysis): Relation {
  if (node.input.kind === 'join') {
    analysis.report({ kind: 'not-in-hive-3', feature: 'lateral-view-after-join', span: node.call.span });
  }
  const args = analyzeArguments(node.call, { analysis, name: 'LATERAL VIEW', scope });
  const generated = generate(plan, node.call, args, node.columns, analysis);
  return {
    plan: { ...generated, outer: node.outer },
    scope: scope.beside(Scope.of(generated.columns, node.alias.text)),
  };
}

/** `outer` is the clause that holds the query, whose columns an ON may use. */
export function analyzeSource(source: Source, analysis: Analysis, outer?: Clause): Relation {
  const steps: (JoinSource | LateralView)[] = [];
  let first = source;
  while (first.kind === 'join' || first.kind === 'lateral-view') {
    steps.push(first);
    first = first.kind === 'join' ? first.left : first.input;
  }
  analysis.checkLimit(steps.length + 1, 'tablesInFrom', source.span);
  const start =
    first.kind === 'table'
      ? analyzeTable(first, analysis)
      : first.kind === 'unique-join'
        ? analyzeUniqueJoin(first, analysis)
        : asTable(analyzeNestedQuery(first.query, analysis), first.alias, first.columns, analysis);
  return steps.reduceRight(
    (left, step) =>
      step.kind === 'join'
        ? analyzeJoin(step, left, analyzeSource(step.right, analysis, outer), analysis, outer)
        : analyzeLateralView(step, left, analysis),
    start,
  );
}
