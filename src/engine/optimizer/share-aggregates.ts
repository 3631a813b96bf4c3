import type { Table } from '../metastore/model.ts';
import { type Column, type Expression, isVolatile } from '../plan/expression.ts';
import { keyOf, substitute } from '../plan/identity.ts';
import { columnsOf, type Plan } from '../plan/plan.ts';
import { childrenOf, expressionsOf, mapChildren } from '../plan/traverse.ts';
import { typeName } from '../types/type.ts';

/** What tells an operator from another of its kind, besides inputs and expressions. Undefined for one never shared. */
function traitsOf(plan: Plan, numberOf: (table: Table) => number): unknown {
  switch (plan.kind) {
    case 'scan':
      return [numberOf(plan.table), plan.columns.map(({ origin }) => origin), plan.sample];
    case 'filter':
    case 'project':
      return [];
    case 'join':
      return [plan.type, plan.build, plan.keys.map(({ nullSafe }) => nullSafe)];
    case 'aggregate':
      return plan.aggregates.map(({ name, distinct, args }) => [name, distinct, args.length]);
    default:
      return undefined;
  }
}

/** Numbers plans so that two get the same number only if they differ in nothing but the ids of their columns. */
class Shapes {
  readonly #numbers = new Map<string | Table, number>();
  readonly #shapes = new Map<Plan, number | undefined>();

  of(plan: Plan): number | undefined {
    if (!this.#shapes.has(plan)) this.#shapes.set(plan, this.#find(plan));
    return this.#shapes.get(plan);
  }

  #find(plan: Plan): number | undefined {
    const traits = traitsOf(plan, (table) => this.#numberOf(table));
    if (!traits) return undefined;
    const [inputs, expressions] = [childrenOf(plan).map((input) => this.of(input)), expressionsOf(plan)];
    if (inputs.includes(undefined) || expressions.some(isVolatile)) return undefined;
    const read = plan.kind === 'scan' ? plan.partitionColumns : childrenOf(plan).flatMap(columnsOf);
    const places = new Map(read.map((column, id): [number, Column] => [column.id, { ...column, id }]));
    const written = (expression: Expression): string => keyOf(substitute(expression, places));
    const types = columnsOf(plan).map(({ type }) => typeName(type));
    return this.#numberOf(JSON.stringify([plan.kind, traits, inputs, expressions.map(written), types]));
  }

  #numberOf(key: string | Table): number {
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.#numbers.size);
    return this.#numbers.get(key)!;
  }
}

/** A DISTINCT is left out: it streams, so a LIMIT can end it early. */
function aggregatesIn(plan: Plan): Plan[] {
  const below = childrenOf(plan).flatMap(aggregatesIn);
  return plan.kind === 'aggregate' && plan.aggregates.length > 0 ? [plan, ...below] : below;
}

/**
 * Marks the aggregates that a plan has more than once, as when a WITH table is compared with its own average.
 *
 *     Join                  =>  Join
 *       Aggregate t by k          Aggregate t by k, shared as 1
 *       Aggregate t by k          Aggregate t by k, shared as 1
 */
export function shareAggregates(root: Plan): Plan {
  const aggregates = new Set(aggregatesIn(root));
  if (aggregates.size < 2) return root;
  const shapes = new Shapes();
  const counts = new Map<number | undefined, number>();
  for (const each of aggregates) counts.set(shapes.of(each), (counts.get(shapes.of(each)) ?? 0) + 1);
  const visit = (plan: Plan): Plan => {
    const shape = aggregates.has(plan) ? shapes.of(plan) : undefined;
    return plan.kind === 'aggregate' && shape !== undefined && counts.get(shape)! > 1
      ? { ...plan, sharedAs: shape }
      : mapChildren(plan, visit);
  };
  return visit(root);
}
