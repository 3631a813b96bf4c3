import type { Plan } from '../plan/plan.ts';
import type { Statistics } from '../plan/statistics.ts';
import { aggregateBelowJoins } from './aggregate-below-joins.ts';
import { chooseBuildSides } from './choose-build-sides.ts';
import { computeTextsFirst } from './compute-texts-first.ts';
import { deferProjections } from './defer-projections.ts';
import { Estimator } from './estimator.ts';
import { factorDisjunctions } from './factor-disjunctions.ts';
import { foldConstants } from './fold-constants.ts';
import { fuseSplits } from './fuse-splits.ts';
import { gatherEqualities } from './gather-equalities.ts';
import { limitSorts } from './limit-sorts.ts';
import { mergeProjections } from './merge-projections.ts';
import { orderConditions } from './order-conditions.ts';
import { orderJoins } from './order-joins.ts';
import { pruneColumns } from './prune-columns.ts';
import { prunePartitions } from './prune-partitions.ts';
import { pushFilters } from './push-filters.ts';
import { pushNegations } from './push-negations.ts';
import { pushSemiJoins } from './push-semi-joins.ts';
import { removeDecidedFilters } from './remove-decided-filters.ts';
import { removeUnseenSorts } from './remove-unseen-sorts.ts';
import { shareRepeatedCalls } from './share-repeated-calls.ts';
import { shareSubplans } from './share-subplans.ts';
import { shareUnionScans } from './share-union-scans.ts';
import { skipSplits } from './skip-splits.ts';

/** A rewrite of a whole plan that keeps its columns, its rows, and any row order that reaches the result. */
export type Rule = (plan: Plan, estimator: Estimator) => Plan;

/** Each runs once, in this order. */
const RULES: readonly Rule[] = [
  // These two bring out the terms that can move.
  pushNegations,
  factorDisjunctions,
  pushFilters,
  // A filter that has passed a projection may now compare constants.
  foldConstants,
  gatherEqualities,
  removeDecidedFilters,
  prunePartitions,
  orderConditions,
  // Without their unused marks, projections no longer stand between joins.
  pruneColumns,
  shareUnionScans,
  // Sizes are estimated from here on, with every filter in its place.
  pushSemiJoins,
  orderJoins,
  aggregateBelowJoins,
  chooseBuildSides,
  // Reordered joins need other columns of their inputs.
  pruneColumns,
  mergeProjections,
  deferProjections,
  // Deferring leaves projections that can merge with their neighbours.
  mergeProjections,
  fuseSplits,
  shareRepeatedCalls,
  computeTextsFirst,
  limitSorts,
  // Last, so that no filter moves away from the scan that relies on it.
  skipSplits,
];

/** A plan with the same columns and rows that is cheaper to run. Tests watch each rule through `onRule`. */
export function optimize(
  plan: Plan,
  statistics: Statistics,
  onRule?: (rule: Rule, before: Plan, after: Plan) => void,
): Plan {
  const estimator = new Estimator(statistics);
  const apply = (before: Plan, rule: Rule): Plan => {
    const after = rule(before, estimator);
    onRule?.(rule, before, after);
    return after;
  };
  // Needless sorts are removed first, while the plan still shows whose order reaches the result.
  return shareSubplans(apply(plan, removeUnseenSorts), estimator, (part) => RULES.reduce(apply, part));
}
