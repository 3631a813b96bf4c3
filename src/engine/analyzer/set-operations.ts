import { assign, distinctValues, joined, projected } from '../plan/build.ts';
import { newColumn } from '../plan/columns.ts';
import { comparison } from '../plan/conditions.ts';
import type { Column } from '../plan/expression.ts';
import { columnsOf, type Plan } from '../plan/plan.ts';
import type { SetOperation } from '../syntax/tree/query.ts';
import { commonType, unionType } from '../types/coercion.ts';
import { type HiveType, sameType, typeName } from '../types/type.ts';
import type { Analysis } from './analysis.ts';
import { castTo } from './fold.ts';
import { finishQuery } from './ordering.ts';
import type { QueryPlan } from './query-plan.ts';
import { Scope } from './scope.ts';
import { numberRows } from './windows.ts';

function sharedTypes(inputs: readonly Plan[], node: SetOperation, analysis: Analysis): HiveType[] {
  const columns = columnsOf(inputs[0]!);
  const types = columns.map(({ type }) => type);
  const mismatch = `Schema of both sides of ${node.operator} should match`;
  for (const [at, input] of inputs.entries()) {
    const others = columnsOf(input);
    const { span } = node.inputs[at]!;
    if (others.length !== types.length) {
      throw analysis.error(`${mismatch}.`, {
        span,
        explanation: `Each query must select as many columns as the first, ${types.length}; this one has ${others.length}.`,
      });
    }
    for (const [i, { type }] of others.entries()) {
      const first = types[i]!;
      const strict = unionType(first, type);
      const shared = strict ?? commonType(first, type);
      const pair = `${typeName(first)} on first table and type ${typeName(type)} on second table`;
      if (!shared) {
        throw analysis.error(`${mismatch}: Column ${columns[i]!.name} is of type ${pair}.`, {
          span,
          explanation: 'Columns are matched by position, not by name. CAST makes their types agree.',
        });
      }
      if (!strict)
        analysis.report({
          kind: 'not-in-hive-3',
          feature: 'union-of-unlike-types',
          types: [first, type],
          span,
        });
      types[i] = shared;
    }
  }
  return types;
}

function castAll(input: Plan, types: readonly HiveType[]): Plan {
  const columns = columnsOf(input);
  if (columns.every(({ type }, i) => sameType(type, types[i]!))) return input;
  return projected(
    input,
    columns.map((column, i) => assign(castTo(column, types[i]!), column.name)),
  );
}

/** With ALL, the copies of a row are numbered, and the third on the left needs a third on the right. */
function matchRows(left: Plan, right: Plan, width: number, node: SetOperation, analysis: Analysis): Plan {
  const numbered = (plan: Plan): Plan =>
    node.all ? numberRows(plan, columnsOf(plan), node, analysis).plan : plan;
  const [kept, other] = [numbered(left), numbered(right)];
  const [columns, others] = [columnsOf(kept), columnsOf(other)];
  const sameRow = columns.map((column, i) => comparison('<=>', column, others[i]!));
  const plan = joined(node.operator === 'intersect' ? 'semi' : 'anti', kept, other, sameRow);
  return node.all
    ? projected(
        plan,
        columns.slice(0, width).map((column) => assign(column)),
      )
    : plan;
}

function combine(
  inputs: readonly Plan[],
  columns: readonly Column[],
  node: SetOperation,
  analysis: Analysis,
): Plan {
  if (inputs.length === 1) return inputs[0]!;
  const plan: Plan =
    node.operator === 'union'
      ? { kind: 'union', inputs, columns }
      : inputs.reduce((left, right) => matchRows(left, right, columns.length, node, analysis));
  return node.all ? plan : distinctValues(plan, columnsOf(plan));
}

export function analyzeSetOperation(node: SetOperation, analysis: Analysis): QueryPlan {
  const queries = node.inputs.map((input) => analysis.descend.query(input, analysis));
  const plans = queries.map(({ plan }) => plan);
  const types = sharedTypes(plans, node, analysis);
  const { outputs } = queries[0]!;
  const names = outputs.map(({ name }) => name);
  const inputs = plans.map((plan) => castAll(plan, types));
  const plan = combine(
    inputs,
    names.map((name, i) => newColumn(name, types[i]!)),
    node,
    analysis,
  );
  const columns = columnsOf(plan);
  const items = columns.map((column, i) => ({
    column: newColumn(names[i]!, column.type),
    expression: column,
    output: { name: names[i]!, table: node.alias ?? outputs[i]!.table },
  }));
  const clause = { analysis, name: 'ORDER BY', scope: new Scope() };
  return finishQuery(node, items, clause, () => ({
    input: plan,
    order: node.all ? [] : columns,
  }));
}
