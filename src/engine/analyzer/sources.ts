import type { JoinSource, LateralView, Source } from '../syntax/tree/query.ts';
import type { Analysis, Clause } from './analysis.ts';
import { analyzeArguments } from './calls.ts';
import { asTable } from './derived-table.ts';
import { analyzeJoin } from './joins.ts';
import { type Relation, Scope } from './scope.ts';
import { generate } from './table-functions.ts';
import { analyzeTable } from './tables.ts';
import { analyzeUniqueJoin } from './unique-join.ts';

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
        ? analyzeUniqueJoin(first, (each) => analyzeSource(each, analysis), analysis)
        : asTable(analysis.descend.query(first.query, analysis), first.alias, first.columns, analysis);
  return steps.reduceRight(
    (left, step) =>
      step.kind === 'join'
        ? analyzeJoin(step, left, analyzeSource(step.right, analysis, outer), analysis, outer)
        : analyzeLateralView(step, left, analysis),
    start,
  );
}
