import { ascending } from '../plan/build.ts';
import { readsOnly } from '../plan/columns.ts';
import type { Column, Expression } from '../plan/expression.ts';
import { keyOf, replaceParts } from '../plan/identity.ts';
import type { SortKey } from '../plan/plan.ts';
import type { Spanned } from '../syntax/tree/name.ts';
import type { ColumnNode, ExpressionNode, Ordering, OrderItem } from '../syntax/tree/query.ts';
import type { HiveError } from '../types/error.ts';
import type { Clause } from './analysis.ts';
import { analyzeExpression } from './expression.ts';
import { positionIn } from './positions.ts';
import type { Item } from './select-list.ts';
import { listNames } from './suggestions.ts';
import { sortKey } from './windows.ts';

export type OrderedQuery = Ordering & Spanned & { readonly distinct?: boolean };

export interface OrderingKeys {
  readonly sortBy: readonly SortKey[];
  readonly distributeBy: readonly Expression[];
}

type ClauseName = 'ORDER BY' | 'SORT BY' | 'DISTRIBUTE BY' | 'CLUSTER BY';

/** A key reads the selected columns where it can, and the input's only where it cannot. */
class KeyAnalyzer {
  private readonly query: OrderedQuery;
  private readonly items: readonly Item[];
  private readonly clause: Clause;
  private readonly byName = new Map<string, Column>();
  private readonly byExpression = new Map<string, Column>();
  private readonly ids = new Set<number>();

  constructor(query: OrderedQuery, items: readonly Item[], clause: Clause) {
    this.query = query;
    this.items = items;
    this.clause = clause;
    for (const { column, expression, output } of items.toReversed()) {
      this.byName.set(output.name, column);
      this.byExpression.set(keyOf(expression), column);
      this.ids.add(column.id);
    }
  }

  sortKeys(list: readonly OrderItem[] | undefined, name: ClauseName): SortKey[] | undefined {
    return list?.map((item) => {
      const key = this.key(item.expression, name);
      this.clause.analysis.recordOrdering(key, item.expression.span);
      return sortKey(key, item, this.clause.analysis);
    });
  }

  key(node: ExpressionNode, name: ClauseName): Expression {
    const { analysis } = this.clause;
    const countsPositions =
      name === 'ORDER BY' &&
      (analysis.isOn('hive.orderby.position.alias') || analysis.isOn('hive.groupby.orderby.position.alias'));
    const position = countsPositions ? positionIn(node, this.items.length, 'Order', analysis) : undefined;
    if (position !== undefined) return this.items[position]!.column;
    if (node.kind === 'column') this.reportAmbiguity(node);
    const written = analyzeExpression(node, { ...this.clause, name, aliases: this.byName });
    const key = replaceParts(written, this.byExpression);
    if (name === 'CLUSTER BY' && this.isRenamed(node, written)) throw this.unselected(node, name);
    if (readsOnly(key, this.ids)) return key;
    if (this.query.distinct || name === 'CLUSTER BY') throw this.unselected(node, name);
    if (name !== 'ORDER BY')
      analysis.report({ kind: 'not-in-hive-3', feature: 'key-not-selected', name, span: node.span });
    return key;
  }

  /** Unless there are groups, Hive knows a CLUSTER BY column by its new name alone. */
  private isRenamed(node: ExpressionNode, value: Expression): boolean {
    if (value.kind !== 'column' || this.clause.grouping?.isActive) return false;
    return (node.kind === 'column' || node.kind === 'field') && !this.byName.has(node.name.text);
  }

  /** Of `t.a` and `u.a`, a bare `a` is taken as the first. */
  private reportAmbiguity({ name, span }: ColumnNode): void {
    const [first, ...others] = this.items.filter(({ output }) => output.name === name.text);
    const table = first?.output.table;
    if (!table || !others.some(({ output }) => output.table && output.table !== table)) return;
    this.clause.analysis.report({
      kind: 'not-in-hive-3',
      feature: 'ambiguous-sort-key',
      name: name.text,
      table,
      span,
    });
  }

  private unselected({ kind, span }: ExpressionNode, name: ClauseName): HiveError {
    const { analysis } = this.clause;
    const names = listNames(this.items.map(({ output }) => output.name));
    const problem = kind === 'field' ? 'Invalid column reference' : 'Invalid table alias or column reference';
    return analysis.error(`${problem} '${analysis.textOf(span)}': (possible column names are: ${names})`, {
      code: kind === 'field' ? 10002 : 10004,
      span,
      explanation: `${this.query.distinct ? 'After DISTINCT, ' : ''}${name} can use only the selected columns, by the names that they have in the result.`,
    });
  }
}

/** The keys of whichever ordering clauses the query has, if it has any. */
export function analyzeOrdering(
  query: OrderedQuery,
  items: readonly Item[],
  clause: Clause,
): OrderingKeys | undefined {
  const { orderBy, sortBy, distributeBy, clusterBy } = query;
  const [first, second] = [
    clusterBy && 'CLUSTER BY',
    orderBy && 'ORDER BY',
    sortBy ? 'SORT BY' : distributeBy && 'DISTRIBUTE BY',
  ].filter(Boolean);
  if (!first) return undefined;
  if (second) {
    throw clause.analysis.error(`Cannot have both ${first} and ${second} clauses`, {
      span: query.span,
      explanation:
        'ORDER BY sorts all rows. DISTRIBUTE BY deals them to reducers and SORT BY sorts within each; CLUSTER BY does both.',
    });
  }
  const keys = new KeyAnalyzer(query, items, clause);
  const clustered = clusterBy?.map((node) => keys.key(node, 'CLUSTER BY')) ?? [];
  return {
    sortBy:
      keys.sortKeys(orderBy, 'ORDER BY') ?? keys.sortKeys(sortBy, 'SORT BY') ?? clustered.map(ascending),
    distributeBy: distributeBy?.map((node) => keys.key(node, 'DISTRIBUTE BY')) ?? clustered,
  };
}
