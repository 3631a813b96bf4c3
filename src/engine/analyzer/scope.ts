import type { Column } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import type { JoinSource } from '../syntax/tree/query.ts';

export interface ScopeColumn {
  readonly table?: string;
  readonly name: string;
  readonly column: Column;
  /** A virtual column such as INPUT__FILE__NAME, which `*` leaves out. */
  readonly virtual?: boolean;
  /** A partition column, straight from its table. */
  readonly partition?: boolean;
  /** JOIN ... USING has merged the column with its namesake, so only `table.column` reaches it. */
  readonly merged?: boolean;
  /** The outer join that fills it with NULL for a row without a match. */
  readonly paddedBy?: JoinSource;
}

/** The columns that a FROM clause makes visible. */
export class Scope {
  readonly columns: readonly ScopeColumn[];
  readonly tables: readonly string[];
  private byName?: Map<string, ScopeColumn[]>;

  constructor(columns: readonly ScopeColumn[] = [], tables: readonly string[] = []) {
    this.columns = columns;
    this.tables = tables;
  }

  /** Columns that go by their own names, as those of `table`. */
  static of(columns: readonly Column[], table?: string): Scope {
    return new Scope(
      columns.map((column) => ({ table, name: column.name, column })),
      table === undefined ? [] : [table],
    );
  }

  beside(other: Scope): Scope {
    return new Scope([...this.columns, ...other.columns], [...this.tables, ...other.tables]);
  }

  /** The columns of this name. More than one means that the name is ambiguous. */
  find(name: string, table?: string): ScopeColumn[] {
    const named = (this.byName ??= this.index()).get(name) ?? [];
    return named.filter((each) => (table === undefined ? !each.merged : each.table === table));
  }

  /** What `*` or `table.*` stands for. */
  star(table?: string): ScopeColumn[] {
    return this.columns.filter(
      (each) => !each.virtual && (table === undefined ? !each.merged : each.table === table),
    );
  }

  private index(): Map<string, ScopeColumn[]> {
    const byName = new Map<string, ScopeColumn[]>();
    for (const column of this.columns) {
      const namesakes = byName.get(column.name);
      if (namesakes) namesakes.push(column);
      else byName.set(column.name, [column]);
    }
    return byName;
  }
}

/** Rows, and the names of their columns. The plan may put out more columns than the scope shows. */
export interface Relation {
  readonly plan: Plan;
  readonly scope: Scope;
  /** The keys of the tables that semi joins have hidden. A later ON may still name them, and nothing else may. */
  readonly semiKeys?: readonly ScopeColumn[];
}
