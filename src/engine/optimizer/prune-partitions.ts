import { filtered } from '../plan/build.ts';
import { comesFrom } from '../plan/columns.ts';
import { allOf, conjunctsOf } from '../plan/conditions.ts';
import { isVolatile } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { rewriteUp } from '../plan/traverse.ts';
import { impliedByDisjunction } from './implied-conditions.ts';

function prune(plan: Plan): Plan {
  if (plan.kind !== 'filter' || plan.input.kind !== 'scan' || plan.input.partitionColumns.length === 0)
    return plan;
  const scan = plan.input;
  const ids = new Set(scan.partitionColumns.map(({ id }) => id));
  const terms = conjunctsOf(plan.condition);
  const exact = terms.filter((term) => comesFrom(term, ids) && !isVolatile(term));
  const rest = terms.filter((term) => !exact.includes(term));
  const tests = [...exact, ...rest.flatMap((term) => impliedByDisjunction(term, ids))];
  if (tests.length === 0) return plan;
  return filtered(
    { ...scan, partitionFilter: allOf([...conjunctsOf(scan.partitionFilter), ...tests]) },
    rest,
  );
}

/**
 * Tests a condition on partition columns once for each partition, before any of its files is opened.
 *
 *     Filter year = 2024 AND a > 0    =>  Filter a > 0
 *       Scan t                              Scan t, partitions with year = 2024
 */
export function prunePartitions(plan: Plan): Plan {
  return rewriteUp(plan, prune);
}
