import { filtered, passThrough, projected } from '../plan/build.ts';
import { allOf, anyOf, conjunctsOf } from '../plan/conditions.ts';
import { callsFunction, type Column, columnsIn, type Expression, isVolatile } from '../plan/expression.ts';
import { distinctExpressions, substitute } from '../plan/identity.ts';
import { columnsOf, type Plan, type Values } from '../plan/plan.ts';
import { childrenOf, expressionsOf, mapChildren, someOperator } from '../plan/traverse.ts';
import type { Estimator } from './estimator.ts';
import { PlanShapes } from './plan-shapes.ts';
import { pushFilters } from './push-filters.ts';

/** Rows that could otherwise stream are held only up to this many cells. */
const MOST_CELLS_HELD = 8_000_000;

/** A subplan that is written more than once, and what its uses need of it. */
interface Shared {
  readonly plan: Plan;
  /** The positions of the columns that some use reads. */
  readonly wanted: Set<number>;
  /** For each use, the terms of the filter right above it, over the columns of `plan`. */
  readonly filters: Expression[][];
  optimized?: Plan;
}

class Sharing {
  readonly #estimator: Estimator;
  readonly #shapes = new PlanShapes();
  readonly #shared = new Map<number, Shared>();
  /** While the rules run, each use is a table of its own, of which they know only the size. */
  readonly #standIns = new Map<Plan, number>();

  constructor(root: Plan, estimator: Estimator) {
    this.#estimator = estimator;
    const firsts = new Map<number, Plan>();
    const visit = (plan: Plan): void => {
      // Only projections and aggregates are shared: they end a query, so its join conditions lie inside them.
      const shape = plan.kind === 'project' || plan.kind === 'aggregate' ? this.#shapes.of(plan) : undefined;
      const first = shape === undefined ? undefined : firsts.get(shape);
      if (first && (this.#shared.has(shape!) || this.#isWorthHolding(first))) {
        this.#shared.set(shape!, { plan: first, wanted: new Set(), filters: [] });
        return;
      }
      if (shape !== undefined && !first) firsts.set(shape, plan);
      childrenOf(plan).forEach(visit);
    };
    visit(root);
  }

  /** Optimises outer subplans before inner ones, so that all uses of a subplan are known when its turn comes. */
  optimize(root: Plan, applyRules: (plan: Plan) => Plan): Plan {
    if (this.#shared.size === 0) return applyRules(root);
    const optimized = (plan: Plan): Plan => {
      const result = applyRules(plan);
      this.#recordUses(result, columnsIn(columnsOf(result)));
      return result;
    };
    const whole = optimized(this.#withStandIns(root));
    for (const [, shared] of [...this.#shared].sort(([a], [b]) => b - a)) {
      const inner = mapChildren(shared.plan, (input) => this.#withStandIns(input));
      const wanted = columnsOf(inner).filter((_, at) => shared.wanted.has(at));
      shared.optimized = optimized(
        projected(filtered(inner, commonConditions(shared)), wanted.map(passThrough)),
      );
    }
    return this.#withShared(whole);
  }

  #rowsOf(plan: Plan): number {
    return this.#estimator.rows(pushFilters(plan));
  }

  #isWorthHolding(plan: Plan): boolean {
    const holdsGroups = (each: Plan): boolean => each.kind === 'aggregate' && each.aggregates.length > 0;
    const isCostly = (each: Plan): boolean =>
      ['join', 'aggregate', 'window', 'generate'].includes(each.kind) ||
      expressionsOf(each).some(callsFunction);
    if (holdsGroups(plan)) return true;
    return someOperator(plan, isCostly) && this.#rowsOf(plan) * columnsOf(plan).length <= MOST_CELLS_HELD;
  }

  #withStandIns(plan: Plan): Plan {
    const shape = this.#shapes.of(plan);
    if (shape === undefined || !this.#shared.has(shape))
      return mapChildren(plan, (input) => this.#withStandIns(input));
    const standIn: Values = { kind: 'values', columns: columnsOf(plan), rows: [] };
    this.#estimator.assume(standIn, this.#rowsOf(plan));
    this.#standIns.set(standIn, shape);
    return standIn;
  }

  /** `read` are the columns that the operators above use. */
  #recordUses(plan: Plan, read: ReadonlyMap<number, Column>, parent?: Plan): void {
    const shared = this.#shared.get(this.#standIns.get(plan) ?? -1);
    if (!shared) {
      const taken = plan.kind === 'union' ? plan.inputs.flatMap(columnsOf) : expressionsOf(plan);
      const below = columnsIn(taken, new Map(read));
      for (const input of childrenOf(plan)) this.#recordUses(input, below, plan);
      return;
    }
    const [own, theirs] = [columnsOf(plan), columnsOf(shared.plan)];
    for (const [at, { id }] of own.entries()) if (read.has(id)) shared.wanted.add(at);
    const renamed = new Map(own.map(({ id }, at) => [id, theirs[at]!]));
    const terms = parent?.kind === 'filter' ? conjunctsOf(parent.condition) : [];
    shared.filters.push(terms.filter((term) => !isVolatile(term)).map((term) => substitute(term, renamed)));
  }

  #withShared(plan: Plan): Plan {
    const shape = this.#standIns.get(plan);
    if (shape === undefined) return mapChildren(plan, (input) => this.#withShared(input));
    const shared = this.#shared.get(shape)!;
    const input = (shared.optimized = this.#withShared(shared.optimized!));
    const own = columnsOf(plan).filter((_, at) => shared.wanted.has(at));
    const assignments = columnsOf(input).map((expression, at) => ({ column: own[at]!, expression }));
    return { ...projected(input, assignments), sharedAs: shared.filters.length > 1 ? shape : undefined };
  }
}

/** What every use demands of one column or another: a row that meets no use's demand need not be made. */
function commonConditions({ plan, filters }: Shared): Expression[] {
  if (filters.length === 0) return [];
  return columnsOf(plan).flatMap(({ id }) => {
    const isAbout = (term: Expression): boolean => [...columnsIn([term]).keys()].join() === `${id}`;
    const demands = filters.map((terms) => terms.filter(isAbout));
    return demands.every((terms) => terms.length > 0) ? anyOf(distinctExpressions(demands.map(allOf))) : [];
  });
}

/** A repeated subplan repeats its tables, and those are far cheaper to compare. */
function repeatsSource(root: Plan): boolean {
  const seen = new Set<unknown>();
  return someOperator(root, (operator) => {
    if (operator.kind !== 'scan' && operator.kind !== 'values') return false;
    const { size } = seen;
    return seen.add(operator.kind === 'scan' ? operator.table : operator.kind).size === size;
  });
}

/**
 * Computes a costly subplan once for all its uses, as when a WITH table is compared with its own average. The rules
 * are applied to it, and to the rest of the plan, apart.
 *
 *     Join                        =>  Join
 *       Filter y = 1                    Filter y = 1
 *         Aggregate t by y, k             Shared 1: Aggregate by y, k of the rows of t with y IN (1, 2)
 *       Filter y = 2                    Filter y = 2
 *         Aggregate t by y, k             Shared 1
 */
export function shareSubplans(root: Plan, estimator: Estimator, applyRules: (plan: Plan) => Plan): Plan {
  return repeatsSource(root) ? new Sharing(root, estimator).optimize(root, applyRules) : applyRules(root);
}
