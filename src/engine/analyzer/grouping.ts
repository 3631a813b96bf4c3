import type { AggregateFunction } from '../functions/definition.ts';
import { assign } from '../plan/build.ts';
import { newColumn } from '../plan/columns.ts';
import { type Column, columnsIn, type Expression, literal } from '../plan/expression.ts';
import { keyOf, replaceParts } from '../plan/identity.ts';
import type { Aggregate, AggregateCall, Assignment, Plan } from '../plan/plan.ts';
import type { CallNode } from '../syntax/tree/query.ts';
import { BIGINT } from '../types/type.ts';
import type { Exact } from '../types/value.ts';
import type { AggregateCollector, Analysis, Clause, ColumnUse } from './analysis.ts';
import { bindFunction } from './binding.ts';
import { analyzeAggregated, analyzeArguments } from './calls.ts';
import { type GroupKeys, notGroupedError } from './group-by.ts';
import { aggregateBySets } from './grouping-sets.ts';
import type { Scope } from './scope.ts';

/**
 * The groups of one SELECT. Its clauses are first analysed as if over single rows, with a new column for each
 * aggregate. `regroup` then puts the keys in place of their expressions, and no other input column may be left.
 */
export class Grouping implements AggregateCollector {
  /** GROUPING__ID, if there are grouping sets. */
  readonly id?: Column;
  private readonly analysis: Analysis;
  private readonly scope: Scope;
  private readonly groupBy?: GroupKeys;
  private readonly keys: readonly Assignment[];
  private readonly keyColumns: ReadonlyMap<string, Column>;
  private readonly calls = new Map<string, AggregateCall>();
  private readonly uses = new Map<Column, ColumnUse>();

  constructor(analysis: Analysis, scope: Scope, groupBy?: GroupKeys) {
    this.scope = scope;
    this.analysis = analysis;
    this.groupBy = groupBy;
    this.keys = groupBy?.keys.map((key) => assign(key, '_key')) ?? [];
    this.keyColumns = new Map(this.keys.map(({ column, expression }) => [keyOf(expression), column]));
    if (groupBy?.sets) this.id = newColumn('grouping__id', BIGINT);
  }

  /** Whether the query has a row for each group, rather than for each input row. */
  get isActive(): boolean {
    return this.groupBy !== undefined || this.calls.size > 0;
  }

  /** The columns by which Hive's reducer orders the groups. */
  get order(): Column[] {
    const columns = this.keys.map(({ column }) => column);
    return this.id ? [...columns, this.id] : columns;
  }

  /** Whether an input column can be named above the groups. */
  keeps(column: Column): boolean {
    return !this.isActive || this.keyColumns.has(keyOf(column));
  }

  /** A copy of the column that remembers this use, so that a "not in GROUP BY" error can point at it. */
  use(column: Column, node: ColumnUse): Column {
    const copy = { ...column };
    this.uses.set(copy, node);
    return copy;
  }

  add(definition: AggregateFunction, node: CallNode, { analysis, scope, subqueries }: Clause): Column {
    const given = analyzeAggregated(node, { analysis, scope, subqueries, name: 'another aggregate' });
    const { bound, args } = bindFunction(definition, given, node, analysis);
    const { name } = definition;
    if (name === 'min' || name === 'max') analysis.recordOrdering(args[0]!, node.args[0]!.span);
    const distinct = node.distinct === true;
    const key = `${name} ${distinct} ${args.map(keyOf).join()}`;
    const call = this.calls.get(key) ?? {
      column: newColumn(name, bound.returns),
      name,
      args,
      distinct,
      bound,
    };
    this.calls.set(key, call);
    return call.column;
  }

  /** Analyses `grouping(a, b)`: a bit for each argument, set in the rows whose grouping set leaves it out. */
  groupingBits(node: CallNode, clause: Clause): Expression {
    // In ORDER BY too, its arguments are the keys, and not the selected columns of the same names.
    const shifts = analyzeArguments(node, { ...clause, aliases: undefined }).map((argument, i) => {
      const column = this.keyColumns.get(keyOf(argument));
      const position = this.keys.findIndex((key) => key.column === column);
      if (position >= 0) return this.keys.length - 1 - position;
      throw this.analysis.error('Expression in GROUPING function not present in GROUP BY', {
        code: 10409,
        span: node.args[i]?.span,
      });
    });
    if (!this.id) return literal(0, BIGINT);
    const body = (id: Exact): number =>
      shifts.reduce((bits, shift) => bits * 2 + Number((BigInt(id) >> BigInt(shift)) & 1n), 0);
    return { kind: 'call', name: `grouping[${shifts.join()}]`, args: [this.id], type: BIGINT, body };
  }

  regroup(expression: Expression): Expression {
    // A constant that is also a key keeps its value, unless a grouping set can leave it out.
    if (!this.isActive || (expression.kind === 'literal' && !this.id)) return expression;
    const result = replaceParts(expression, this.keyColumns);
    for (const column of columnsIn([result]).values()) {
      const node = this.uses.get(column);
      if (node)
        throw notGroupedError(
          column.name,
          node,
          this.groupBy?.node,
          this.showsTableOf(column),
          this.analysis,
        );
    }
    return result;
  }

  /** Whether a column's table can be named after GROUP BY. In Hive it can only if one of its columns is a key. */
  private showsTableOf({ id }: Column): boolean {
    const table = this.scope.columns.find(({ column }) => column.id === id)?.table;
    return this.scope.columns.some((each) => each.table === table && this.keeps(each.column));
  }

  /** `prepare` may change the aggregate's input, to supply its subqueries. */
  build(input: Plan, prepare: (aggregate: Aggregate) => Aggregate): Plan {
    const aggregate = prepare({
      kind: 'aggregate',
      input,
      keys: this.keys,
      aggregates: [...this.calls.values()],
    });
    const sets = this.groupBy?.sets;
    return sets && this.id ? aggregateBySets(aggregate, sets, this.id) : aggregate;
  }
}
