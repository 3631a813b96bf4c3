import type { Plan } from '../plan/plan.ts';
import { someOperator } from '../plan/traverse.ts';
import { semanticError } from '../types/error.ts';
import type { StatementContext } from './context.ts';

interface StrictCheck {
  readonly setting: string;
  readonly what: string;
  readonly advice: string;
  readonly isBrokenBy: (operator: Plan) => boolean;
}

/** Whether a plan surely has one row. Strict mode does not count a join with it as a Cartesian product. */
function isOneRow(plan: Plan): boolean {
  return plan.kind === 'project' ? isOneRow(plan.input) : plan.kind === 'aggregate' && plan.keys.length === 0;
}

const CHECKS: readonly StrictCheck[] = [
  {
    setting: 'hive.strict.checks.cartesian.product',
    what: 'Cartesian products',
    advice: 'Join the tables on an equality.',
    isBrokenBy: (plan) =>
      plan.kind === 'join' &&
      plan.type === 'inner' &&
      plan.keys.length === 0 &&
      !isOneRow(plan.left) &&
      !isOneRow(plan.right),
  },
  {
    setting: 'hive.strict.checks.orderby.no.limit',
    what: 'Order by-s without limit',
    advice: 'Add a LIMIT.',
    isBrokenBy: (plan) => plan.kind === 'sort' && !plan.implied && plan.limit === undefined,
  },
  {
    setting: 'hive.strict.checks.no.partition.filter',
    what: 'Queries against partitioned tables without a partition filter',
    advice: 'Add a condition on a partition column to WHERE.',
    isBrokenBy: (plan) => plan.kind === 'scan' && plan.partitionColumns.length > 0 && !plan.partitionFilter,
  },
];

/** Refuses what Hive's strict mode does. `optimized` gives the plan, and is called only if a check is on. */
export function enforceStrictMode(optimized: () => Plan, { settings }: StatementContext): void {
  const isStrict = settings.text('hive.mapred.mode').toLowerCase() === 'strict';
  // Once it is SET, the mode overrules the single checks, either way.
  const isOn = ({ setting }: StrictCheck): boolean =>
    settings.changed.has('hive.mapred.mode') ? isStrict : settings.isOn(setting);
  const broken = CHECKS.find((check) => isOn(check) && someOperator(optimized(), check.isBrokenBy));
  if (!broken) return;
  const script = isStrict ? 'SET hive.mapred.mode=nonstrict;' : `SET ${broken.setting}=false;`;
  throw semanticError(`${broken.what} are disabled for safety reasons.`, {
    explanation: `${broken.advice} Or run ${script}`,
    fix: { kind: 'run', label: 'Turn the check off', script },
  });
}
