import type { Expression } from '../plan/expression.ts';
import type { Assignment, Join, Plan, Scan } from '../plan/plan.ts';
import type { ColumnStatistics, Statistics } from '../plan/statistics.ts';
import { selectivityOf } from './selectivity.ts';

/** Where a column's values come from: a table of so many rows, of which something may be known. */
interface Origin {
  readonly rows: number;
  readonly statistics: () => ColumnStatistics | undefined;
}

/** Rows that a table function makes of one, and input rows to a group, where nothing is known. */
const FAN_OUT = 4;

/** The different values that a computed key is taken to have. */
const COMPUTED_VALUES = 1000;

/** Below this many rows, no choice of plan is worth changing the order in which rows come. */
export const SMALL_TABLE = 5000;

/** Estimates how many rows plans put out. Ask about a plan before asking about its columns. */
export class Estimator {
  private readonly statistics: Statistics;
  private readonly known = new Map<Plan, number>();
  private readonly origins = new Map<number, Origin>();

  constructor(statistics: Statistics) {
    this.statistics = statistics;
  }

  rows(plan: Plan): number {
    let rows = this.known.get(plan);
    if (rows === undefined) {
      rows = Math.max(1, this.estimate(plan));
      this.known.set(plan, rows);
    }
    return rows;
  }

  /** Sets a plan's row count, where the caller knows it better than an estimate would. */
  assume(plan: Plan, rows: number): void {
    this.known.set(plan, rows);
  }

  selectivity(condition: Expression | undefined): number {
    return condition ? selectivityOf(condition, (value) => this.originOf(value)?.statistics()) : 1;
  }

  /**
   * How many different values equated expressions draw from, before any filter. Most joins look up the key of the
   * smaller table, so its size is both the guess and the limit.
   */
  domain(equated: readonly Expression[]): number {
    const counts = equated.map((value) => this.originOf(value)?.statistics()?.distinct ?? Infinity);
    const domain = Math.min(Math.max(...counts), this.smallestTable(equated));
    return Number.isFinite(domain) ? Math.max(1, domain) : COMPUTED_VALUES;
  }

  /**
   * The share of pairs of rows that agree on the keys, each given with its domain. The parts of a compound key are
   * not independent: together they have no more values than the table that they are the key of has rows.
   */
  matchShare(keys: readonly { readonly sides: readonly Expression[]; readonly domain: number }[]): number {
    const domains = keys.map(({ domain }) => domain);
    const tables = keys.map(({ sides }) => this.smallestTable(sides));
    const combined = domains.reduce((product, domain) => product * domain, 1);
    return 1 / Math.min(combined, Math.max(1, ...domains, ...tables));
  }

  /** The rows of the smallest table that any of the values comes from. */
  smallestTable(values: readonly Expression[]): number {
    return Math.min(...values.map((value) => this.originOf(value)?.rows ?? Infinity));
  }

  private originOf(value: Expression): Origin | undefined {
    if (value.kind === 'cast') return this.originOf(value.args[0]);
    return value.kind === 'column' ? this.origins.get(value.id) : undefined;
  }

  private follow(assignments: readonly Assignment[]): void {
    for (const { column, expression } of assignments) {
      const origin = this.originOf(expression);
      if (origin) this.origins.set(column.id, origin);
    }
  }

  private estimateScan(scan: Scan): number {
    const table = this.statistics(scan);
    for (const { column, origin } of scan.columns) {
      const statistics = (): ColumnStatistics | undefined =>
        origin.kind === 'stored' ? table.column(origin.index) : undefined;
      this.origins.set(column.id, { rows: table.rows, statistics });
    }
    return table.rows;
  }

  private estimateJoin(join: Join): number {
    const [left, right] = [this.rows(join.left), this.rows(join.right)];
    const keys = join.keys.map((key) => ({
      sides: [key.left, key.right],
      domain: this.domain([key.left, key.right]),
    }));
    const matches = left * right * this.matchShare(keys) * this.selectivity(join.condition);
    switch (join.type) {
      case 'inner':
        return matches;
      case 'left':
        return Math.max(left, matches);
      case 'right':
        return Math.max(right, matches);
      case 'full':
        return Math.max(left + right, matches);
      case 'semi':
        return Math.min(left, matches);
      case 'anti':
        return Math.max(left / FAN_OUT, left - matches);
      default:
        return left;
    }
  }

  private estimate(plan: Plan): number {
    if (plan.kind === 'scan') return this.estimateScan(plan);
    if (plan.kind === 'join') return this.estimateJoin(plan);
    if (plan.kind === 'values') return plan.rows.length;
    if (plan.kind === 'union') return plan.inputs.reduce((sum, input) => sum + this.rows(input), 0);
    const rows = this.rows(plan.input);
    switch (plan.kind) {
      case 'filter':
        return rows * this.selectivity(plan.condition);
      case 'project':
        this.follow(plan.assignments);
        return rows;
      case 'aggregate': {
        this.follow(plan.keys);
        const counts = plan.keys.map(
          ({ expression }) => this.originOf(expression)?.statistics()?.distinct ?? rows / FAN_OUT,
        );
        return Math.min(
          rows,
          counts.reduce((product, count) => product * Math.max(1, count), 1),
        );
      }
      case 'expand':
        return rows * plan.sets.length;
      case 'generate':
        return rows * FAN_OUT;
      case 'limit':
        return Math.min(rows, plan.count);
      default:
        return rows;
    }
  }
}
