import {
  assign,
  definitionsOf,
  distinctValues,
  filtered,
  joined,
  passThrough,
  projected,
} from '../plan/build.ts';
import { type ColumnSet, comesFrom, idsOf, readsAny, readsOnly } from '../plan/columns.ts';
import { asJoinKey, comparison, conjunctsOf, matchConditions } from '../plan/conditions.ts';
import { type Column, columnsIn, type Expression, isVolatile, literal } from '../plan/expression.ts';
import { substitute } from '../plan/identity.ts';
import type { Aggregate, Join, JoinKey, Limit, Plan } from '../plan/plan.ts';
import { expressionsOf, someOperator } from '../plan/traverse.ts';
import type { Spanned } from '../syntax/tree/name.ts';
import type { HiveError } from '../types/error.ts';
import type { Analysis } from './analysis.ts';
import { withEmptyResults } from './empty-input.ts';
import { numberRows } from './windows.ts';

/** A decorrelated subquery: a plan that reads no outer column, and the `conditions` that match it to an outer row. */
export interface Lifted {
  readonly plan: Plan;
  readonly conditions: readonly Expression[];
}

/** As `Lifted`, with each condition on the plan's columns turned into a key: inner value left, outer value right. */
interface Keyed {
  readonly plan: Plan;
  readonly keys: readonly JoinKey[];
  readonly outerConditions: readonly Expression[];
}

const OUT_OF_PLACE =
  "A subquery cannot use the outer query's columns in a RIGHT or FULL JOIN, or together with TRANSFORM.";

const MAX_ROW_NUMBER = 2 ** 31 - 1;

function conditionsOf({ keys, outerConditions }: Omit<Keyed, 'plan'>): Expression[] {
  return [
    ...keys.map(({ left, right, nullSafe }) => comparison(nullSafe ? '<=>' : '=', left, right)),
    ...outerConditions,
  ];
}

/**
 * Runs a correlated subquery once for all outer rows, by lifting its conditions on them to the top, where they
 * become those of a join. An aggregate, a window or a limit lets an equality pass by working on each value of its
 * inner side apart. Any other condition is first made an equality, by a join with the distinct outer values.
 */
export class Decorrelator {
  private readonly outer: Plan;
  private readonly outerIds: ColumnSet;
  private readonly site: Spanned;
  private readonly analysis: Analysis;

  constructor(outer: Plan, site: Spanned, analysis: Analysis) {
    this.outer = outer;
    this.outerIds = idsOf(outer);
    this.site = site;
    this.analysis = analysis;
  }

  lift(plan: Plan): Lifted {
    if (!someOperator(plan, (operator) => this.readsOuter(operator))) return { plan, conditions: [] };
    if (plan.kind === 'filter') return this.liftFilter(this.lift(plan.input), conjunctsOf(plan.condition));
    if (plan.kind === 'join') return this.liftJoin(plan);
    if (this.readsOuter(plan)) throw this.unsupported();
    switch (plan.kind) {
      case 'project': {
        const { plan: input, conditions } = this.lift(plan.input);
        const shown = idsOf(plan);
        const needed = this.columnsRead(conditions, false).filter(({ id }) => !shown.has(id));
        return { plan: projected(input, [...plan.assignments, ...needed.map(passThrough)]), conditions };
      }
      case 'aggregate':
        return plan.keys.length > 0 ? this.liftGroups(plan) : this.liftTotal(plan);
      case 'window': {
        const keyed = this.keyed(this.lift(plan.input));
        const partitionBy = [...keyed.keys.map(({ left }) => left), ...plan.partitionBy];
        return { plan: { ...plan, input: keyed.plan, partitionBy }, conditions: conditionsOf(keyed) };
      }
      case 'limit':
        return this.liftLimit(plan);
      case 'sort':
      case 'shuffle':
      case 'expand':
      case 'generate': {
        const { plan: input, conditions } = this.lift(plan.input);
        return { plan: { ...plan, input }, conditions };
      }
      default:
        throw this.unsupported();
    }
  }

  /** The aggregate, with its groups split by the outer rows that they belong to. */
  liftGroups(aggregate: Aggregate): Lifted & { readonly plan: Aggregate } {
    const { plan: input, keys, outerConditions } = this.keyed(this.lift(aggregate.input));
    const added = keys.map(({ left }) => assign(left, '_key'));
    return {
      plan: { ...aggregate, input, keys: [...aggregate.keys, ...added] },
      conditions: conditionsOf({
        keys: keys.map((key, i) => ({ ...key, left: added[i]!.column })),
        outerConditions,
      }),
    };
  }

  /** Decorrelates an aggregate without GROUP BY, which has a row even for an outer row that no inner row matches. */
  private liftTotal(aggregate: Aggregate): Lifted {
    const { plan: groups, conditions } = this.liftGroups(aggregate);
    const domain = this.domainOf(conditions);
    const plan = withEmptyResults(groups, (right) => joined('left', domain.plan, right, domain.conditions));
    return { plan, conditions: conditionsOf({ keys: domain.keys, outerConditions: [] }) };
  }

  private liftFilter({ plan, conditions }: Lifted, own: readonly Expression[]): Lifted {
    return {
      plan: filtered(
        plan,
        own.filter((condition) => !readsAny(condition, this.outerIds)),
      ),
      conditions: [...conditions, ...own.filter((condition) => readsAny(condition, this.outerIds))],
    };
  }

  private liftJoin(join: Join): Lifted {
    const [left, right] = [this.lift(join.left), this.lift(join.right)];
    const own = matchConditions(join);
    if (join.type === 'inner') {
      const local = own.filter((condition) => !readsAny(condition, this.outerIds));
      const correlated = own.filter((condition) => !local.includes(condition));
      return {
        plan: joined('inner', left.plan, right.plan, local),
        conditions: [...left.conditions, ...right.conditions, ...correlated],
      };
    }
    const matching = [...own, ...right.conditions];
    if (join.type === 'right' || join.type === 'full') throw this.unsupported();
    if (!matching.some((condition) => readsAny(condition, this.outerIds))) {
      return { plan: { ...join, left: left.plan }, conditions: left.conditions };
    }
    const domain = this.domainOf([...left.conditions, ...matching]);
    const perOuterRow = joined(
      'inner',
      left.plan,
      domain.plan,
      domain.conditions.slice(0, left.conditions.length),
    );
    return {
      plan: joined(
        join.type,
        perOuterRow,
        right.plan,
        domain.conditions.slice(left.conditions.length),
        join.mark,
      ),
      conditions: conditionsOf({ keys: domain.keys, outerConditions: [] }),
    };
  }

  private liftLimit({ input, offset, count }: Limit): Lifted {
    const keyed = this.keyed(this.lift(input));
    const { plan, number } = numberRows(
      keyed.plan,
      keyed.keys.map(({ left }) => left),
      this.site,
      this.analysis,
    );
    const row = (at: number): Expression => literal(Math.min(at, MAX_ROW_NUMBER), number.type);
    const wanted = [comparison('>', number, row(offset)), comparison('<=', number, row(offset + count))];
    return { plan: filtered(plan, wanted), conditions: conditionsOf(keyed) };
  }

  private keyed({ plan, conditions }: Lifted): Keyed {
    const outerConditions = conditions.filter((condition) => readsOnly(condition, this.outerIds));
    const mixed = conditions.filter((condition) => !outerConditions.includes(condition));
    const keys = mixed.map((condition) =>
      asJoinKey(
        condition,
        (side) => !readsAny(side, this.outerIds),
        (side) => comesFrom(side, this.outerIds),
      ),
    );
    if (keys.every((key) => key !== undefined)) return { plan, keys, outerConditions };
    const domain = this.domainOf(mixed);
    return {
      plan: joined('inner', plan, domain.plan, domain.conditions),
      keys: domain.keys,
      outerConditions,
    };
  }

  /** The distinct outer values that the conditions read, the conditions on those, and the keys back to the outer rows. */
  private domainOf(conditions: readonly Expression[]): Lifted & Pick<Keyed, 'keys'> {
    // The outer rows are made a second time for this, so they must come out the same.
    if (someOperator(this.outer, (operator) => expressionsOf(operator).some(isVolatile))) {
      throw this.unsupported(
        'Over random rows, this subquery can be tied to the outer query only by =. Put those rows in a table first.',
      );
    }
    const columns = this.columnsRead(conditions, true);
    const plan = distinctValues(this.outer, columns);
    const copies = definitionsOf(columns.map((column, i) => ({ column, expression: plan.keys[i]!.column })));
    return {
      plan,
      conditions: conditions.map((condition) => substitute(condition, copies)),
      keys: plan.keys.map(({ column, expression }) => ({ left: column, right: expression, nullSafe: true })),
    };
  }

  private columnsRead(conditions: readonly Expression[], outer: boolean): Column[] {
    return [...columnsIn(conditions).values()].filter(({ id }) => this.outerIds.has(id) === outer);
  }

  private readsOuter(operator: Plan): boolean {
    return expressionsOf(operator).some((expression) => readsAny(expression, this.outerIds));
  }

  private unsupported(explanation = OUT_OF_PLACE): HiveError {
    return this.analysis.error('Unsupported SubQuery Expression', {
      code: 10249,
      span: this.site.span,
      explanation,
    });
  }
}
