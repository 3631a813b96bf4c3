import type { JoinSource, LateralView, Source } from '../syntax/tree/query.ts';
import type { Analysis, Clause } from './analysis.ts';
import { analyzeArguments } from './calls.ts';
import { asTable } from './derived-table.ts';
import { analyzeJoin } from './joins.ts';
import { analyzeMatchPath } from './matchpath.ts';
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

function analyzeOperand(source: Exclude<Source, JoinSource | LateralView>, analysis: Analysis): Relation {
  switch (source.kind) {
    case 'table':
      return analyzeTable(source, analysis);
    case 'unique-join':
      return analyzeUniqueJoin(source, (each) => analyzeSource(each, analysis), analysis);
    case 'matchpath':
      return analyzeMatchPath(source, analyzeSource(source.input, analysis), analysis);
    case 'subquery':
      return asTable(analysis.descend.query(source.query, analysis), source.alias, source.columns, analysis);
  }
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
  const start = analyzeOperand(first, analysis);
  return steps.reduceRight(
    (left, step) =>
      step.kind === 'join'
        ? analyzeJoin(step, left, analyzeSource(step.right, analysis, outer), analysis, outer)
        : analyzeLateralView(step, left, analysis),
    start,
  );
}
