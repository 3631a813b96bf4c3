import type { Table } from '../metastore/model.ts';
import { type Column, type Expression, isVolatile } from '../plan/expression.ts';
import { keyOf, substitute } from '../plan/identity.ts';
import { type AggregateCall, columnsOf, type Plan, type SortKey, type WindowCall } from '../plan/plan.ts';
import { childrenOf, expressionsOf } from '../plan/traverse.ts';
import { typeName } from '../types/type.ts';

const callTraits = ({ name, distinct, args }: AggregateCall | WindowCall): unknown => [
  name,
  distinct,
  args.length,
];
const directionOf = ({ descending, nullsFirst }: SortKey): unknown => [descending, nullsFirst];

/** What tells an operator from another of its kind, besides inputs and expressions. Undefined for one never shared. */
function traitsOf(plan: Plan, numberOf: (table: Table) => number): unknown {
  switch (plan.kind) {
    case 'scan':
      return [numberOf(plan.table), plan.columns.map(({ origin }) => origin), plan.sample];
    case 'filter':
    case 'project':
    case 'union':
      return [];
    case 'join':
      return [plan.type, plan.build, plan.keys.map(({ nullSafe }) => nullSafe)];
    case 'aggregate':
      return [plan.keys.length, plan.aggregates.map(callTraits)];
    case 'expand':
      return [plan.sets.length];
    case 'window':
      return [
        plan.isUnordered,
        plan.orderBy.map(directionOf),
        plan.calls.map((call) => [callTraits(call), Object.values(call.frame).join()]),
      ];
    case 'generate':
      return [plan.name, plan.outer];
    case 'sort':
      return [plan.keys.map(directionOf)];
    case 'limit':
      return [plan.offset, plan.count];
    case 'values':
      return plan.rows.length === 1 ? [] : undefined;
    case 'shuffle':
    case 'transform':
      return undefined;
  }
}

/** Numbers plans so that two get the same number only if they differ in nothing but the ids of their columns. A part has a lower number than the whole. */
export class PlanShapes {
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
