import { assign, definitionsOf, filtered, joined, passThrough, projected } from '../plan/build.ts';
import { newColumn } from '../plan/columns.ts';
import { allOf, anyOf, comparison, FALSE, isNull, TRUE } from '../plan/conditions.ts';
import { type Expression, isVolatile, literal, operation } from '../plan/expression.ts';
import { substitute } from '../plan/identity.ts';
import { type Aggregate, type AggregateCall, columnsOf, type Plan } from '../plan/plan.ts';
import type { InSubqueryNode, SubqueryNode } from '../syntax/tree/query.ts';
import { BIGINT, BOOLEAN } from '../types/type.ts';
import type { Analysis } from './analysis.ts';
import { applyBuiltIn, bindFunction, builtIn } from './binding.ts';
import { Decorrelator, type Lifted } from './decorrelate.ts';
import { withEmptyResults } from './empty-input.ts';
import { nullsAmongCandidates } from './subquery-nulls.ts';

export interface Subquery {
  readonly node: SubqueryNode | InSubqueryNode;
  readonly analysis: Analysis;
  /** It may read the outer query's columns. */
  readonly plan: Plan;
  /** What IN looks for: one value for each of the plan's columns. */
  readonly operands: readonly Expression[];
}

/** A joined subquery: the outer rows with the joined columns, and the subquery's value in terms of those. */
export interface Answer {
  readonly plan: Plan;
  readonly value: Expression;
}

/** A query that aggregates without GROUP BY: its values, and whether its one row is there, over that aggregate. */
interface Total {
  readonly aggregate: Aggregate;
  readonly values: readonly Expression[];
  readonly present: readonly Expression[];
}

const UNKNOWN = literal(null, BOOLEAN);

function asTotal(
  plan: Plan,
  values: readonly Expression[],
  present: readonly Expression[],
): Total | undefined {
  switch (plan.kind) {
    case 'aggregate':
      return plan.keys.length === 0 ? { aggregate: plan, values, present } : undefined;
    case 'project': {
      if (plan.assignments.some(({ expression }) => isVolatile(expression))) return undefined;
      const definitions = definitionsOf(plan.assignments);
      const below = (expression: Expression): Expression => substitute(expression, definitions);
      return asTotal(plan.input, values.map(below), present.map(below));
    }
    case 'filter':
      return asTotal(plan.input, values, [...present, plan.condition]);
    default:
      return undefined;
  }
}

function joinTotal(outer: Plan, aggregate: Aggregate, { node, analysis }: Subquery): Plan {
  const { plan, conditions } = new Decorrelator(outer, node, analysis).liftGroups(aggregate);
  if (conditions.length === 0) return joined('inner', outer, plan, []);
  return withEmptyResults(plan, (groups) => joined('left', outer, groups, conditions));
}

function comparisons({ operands, node, analysis }: Subquery, values: readonly Expression[]): Expression[] {
  const operator = (node.kind === 'in-subquery' && node.operator) || '=';
  return operands.map((operand, i) => applyBuiltIn(operator, [operand, values[i]!], node, analysis));
}

function answerFromTotal(outer: Plan, { aggregate, values, present }: Total, subquery: Subquery): Answer {
  const { kind } = subquery.node;
  const value =
    kind === 'exists' ? TRUE : kind === 'in-subquery' ? allOf(comparisons(subquery, values)) : values[0]!;
  const absent = kind === 'scalar-subquery' ? literal(null, value.type) : FALSE;
  return {
    plan: joinTotal(outer, aggregate, subquery),
    value: present.length === 0 ? value : operation('case', [allOf(present), value, absent], value.type),
  };
}

function summary(name: string, args: readonly Expression[], { node, analysis }: Subquery): AggregateCall {
  const call = bindFunction(builtIn(name, 'aggregate'), args, node, analysis);
  return { column: newColumn(name, call.bound.returns), name, distinct: false, ...call };
}

/** Answers `<`, `>` or `<>` ANY (subquery) by comparing with the subquery's least and greatest values alone. */
function answerFromExtremes(outer: Plan, operator: string, subquery: Subquery): Answer {
  const { node, analysis, operands, plan } = subquery;
  const columns = columnsOf(plan);
  const [operand, candidate] = bindFunction(
    builtIn(operator, 'scalar'),
    [...operands, ...columns],
    node,
    analysis,
  ).args;
  const extremes = ['min', 'max'].map((name) => summary(name, [candidate!], subquery));
  const [all, known] = [summary('count', [], subquery), summary('count', [candidate!], subquery)];
  const aggregates = [all, known, ...extremes];
  const matches = extremes.map(({ column }) => applyBuiltIn(operator, [operand!, column], node, analysis));
  const hasNulls = comparison('>', all.column, known.column);
  const hasAny = comparison('>', all.column, literal(0, BIGINT));
  return {
    plan: joinTotal(outer, { kind: 'aggregate', input: plan, keys: [], aggregates }, subquery),
    value: allOf([hasAny, anyOf([...matches, allOf([hasNulls, UNKNOWN])])]),
  };
}

/**
 * With no match, IN of several columns is NULL if some candidate differs from the operands only where one of the two
 * is NULL. Such a pair has a NULL on one side, so only those rows are tried against all of the other side.
 */
function withUnknownRow({ plan: outer, value: matched }: Answer, lifted: Lifted, subquery: Subquery): Answer {
  const columns = columnsOf(subquery.plan);
  const mayMatch = comparisons(subquery, columns).map((equal) =>
    operation('coalesce', [equal, TRUE], BOOLEAN),
  );
  const conditions = [...mayMatch, ...lifted.conditions];
  const [byCandidate, byOperand] = [newColumn('unknown', BOOLEAN), newColumn('unknown', BOOLEAN)];
  const incomplete = filtered(lifted.plan, [anyOf(columns.map(isNull))]);
  const first = joined('mark', outer, incomplete, conditions, byCandidate);
  // Joining on `TRUE = (an operand is NULL)` as a hash key keeps outer rows without NULLs from testing any
  // candidate.
  const always = assign(TRUE);
  const all = projected(lifted.plan, [...columnsOf(lifted.plan).map(passThrough), always]);
  const isIncomplete = comparison('=', anyOf(subquery.operands.map(isNull)), always.column);
  return {
    plan: joined('mark', first, all, [isIncomplete, ...conditions], byOperand),
    value: anyOf([matched, allOf([anyOf([byCandidate, byOperand]), UNKNOWN])]),
  };
}

/** With no match, IN is NULL rather than false if the operand or any candidate is NULL, unless there are no candidates. */
function withUnknown({ plan, value: matched }: Answer, subquery: Subquery): Answer {
  const { node, analysis, operands } = subquery;
  // Hive looks for NULLs before any conversion, so a text that is no number does not count as one.
  const [all, known] = [summary('count', [], subquery), summary('count', columnsOf(subquery.plan), subquery)];
  const aggregate: Aggregate = {
    kind: 'aggregate',
    input: subquery.plan,
    keys: [],
    aggregates: [all, known],
  };
  const hasNulls = nullsAmongCandidates(all.column, known.column, node, analysis);
  const hasAny = comparison('>', all.column, literal(0, BIGINT));
  const isUnknown = anyOf([hasNulls, allOf([isNull(operands[0]!), hasAny])]);
  return { plan: joinTotal(plan, aggregate, subquery), value: anyOf([matched, allOf([isUnknown, UNKNOWN])]) };
}

/**
 * Joins a subquery to the outer rows. `onlyTruthMatters` where NULL has the effect of false, as for a term of WHERE.
 */
export function joinSubquery(outer: Plan, subquery: Subquery, onlyTruthMatters: boolean): Answer {
  const { node, analysis } = subquery;
  const columns = columnsOf(subquery.plan);
  const total = asTotal(subquery.plan, columns, []);
  if (total) return answerFromTotal(outer, total, subquery);
  if (node.kind === 'in-subquery' && node.operator) return answerFromExtremes(outer, node.operator, subquery);
  const { plan, conditions } = new Decorrelator(outer, node, analysis).lift(subquery.plan);
  if (node.kind === 'scalar-subquery')
    return { plan: joined('single', outer, plan, conditions), value: columns[0]! };
  const mark = newColumn(node.kind === 'exists' ? 'exists' : 'in', BOOLEAN);
  const matching = [...comparisons(subquery, columns), ...conditions];
  const candidates: Plan = matching.length > 0 ? plan : { kind: 'limit', input: plan, offset: 0, count: 1 };
  const answer = { plan: joined('mark', outer, candidates, matching, mark), value: mark };
  if (node.kind === 'exists' || onlyTruthMatters) return answer;
  return columns.length > 1
    ? withUnknownRow(answer, { plan, conditions }, subquery)
    : withUnknown(answer, subquery);
}
