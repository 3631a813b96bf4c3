import { prunePartitions } from '../execution/scan/partitions.ts';
import type { Settings } from '../metastore/settings.ts';
import { comesFrom } from '../plan/columns.ts';
import { isOperation } from '../plan/conditions.ts';
import { type Expression, isVolatile } from '../plan/expression.ts';
import type { Plan, Scan } from '../plan/plan.ts';
import { childrenOf } from '../plan/traverse.ts';
import { runFix, semanticError } from '../types/error.ts';
import type { StatementContext } from './context.ts';

interface StrictCheck {
  readonly setting: string;
  /** Hive 2 had one setting for several checks. */
  readonly olderSetting?: string;
  readonly code?: number;
  readonly what: string;
  readonly advice: string;
  readonly isBrokenBy: (operator: Plan, parent?: Plan) => boolean;
}

/** Whether a plan surely has one row. Strict mode does not count a join with it as a Cartesian product. */
function isOneRow(plan: Plan): boolean {
  return plan.kind === 'project' ? isOneRow(plan.input) : plan.kind === 'aggregate' && plan.keys.length === 0;
}

/** Whether a condition, or a part that AND or OR joins into it, reads these columns and no other. */
function testsOnly(columns: ReadonlySet<number>, condition: Expression): boolean {
  if (isOperation(condition, 'and') || isOperation(condition, 'or'))
    return condition.args.some((part) => testsOnly(columns, part));
  return comesFrom(condition, columns) && !isVolatile(condition);
}

/** Hive is content with a condition that leaves no partition out, such as `day = 1 OR price > 0`. */
function hasPartitionFilter({ partitionFilter, partitionColumns }: Scan, parent?: Plan): boolean {
  const ids = new Set(partitionColumns.map(({ id }) => id));
  return partitionFilter !== undefined || (parent?.kind === 'filter' && testsOnly(ids, parent.condition));
}

const CHECKS: readonly StrictCheck[] = [
  {
    setting: 'hive.strict.checks.cartesian.product',
    what: 'Cartesian products',
    advice: 'Join the tables on an equality.',
    isBrokenBy: (plan) =>
      plan.kind === 'join' &&
      ['inner', 'left', 'right', 'full'].includes(plan.type) &&
      plan.keys.length === 0 &&
      !isOneRow(plan.left) &&
      !isOneRow(plan.right),
  },
  {
    setting: 'hive.strict.checks.orderby.no.limit',
    olderSetting: 'hive.strict.checks.large.query',
    what: 'Order by-s without limit',
    advice: 'Add a LIMIT.',
    isBrokenBy: (plan) => plan.kind === 'sort' && !plan.implied && plan.limit === undefined,
  },
  {
    setting: 'hive.strict.checks.no.partition.filter',
    olderSetting: 'hive.strict.checks.large.query',
    code: 10056,
    what: 'Queries against partitioned tables without a partition filter',
    advice: 'Add a condition on a partition column to WHERE.',
    isBrokenBy: (plan, parent) =>
      plan.kind === 'scan' && plan.partitionColumns.length > 0 && !hasPartitionFilter(plan, parent),
  },
];

function breaks(check: StrictCheck, plan: Plan, parent?: Plan): boolean {
  return check.isBrokenBy(plan, parent) || childrenOf(plan).some((child) => breaks(check, child, plan));
}

const MODE = 'hive.mapred.mode';

/** The setting that turns a check on, if one does. Once it is SET, the mode overrules the single checks, either way. */
function switchOf({ setting, olderSetting }: StrictCheck, settings: Settings): string | undefined {
  if (settings.changed.has(MODE)) return settings.text(MODE).toLowerCase() === 'strict' ? MODE : undefined;
  return [setting, olderSetting].find((key) => key && settings.isOn(key));
}

const PARTITION_LIMIT = 'hive.metastore.limit.partition.request';

function enforcePartitionLimit(plan: Plan, limit: number, context: StatementContext): void {
  for (const child of childrenOf(plan)) enforcePartitionLimit(child, limit, context);
  if (plan.kind !== 'scan' || plan.table.partitionColumns.length === 0) return;
  const { length } = prunePartitions(plan, context.partitions(plan.table));
  if (length <= limit) return;
  throw semanticError(
    `MetaException(message:Number of partitions scanned (=${length}) on table '${plan.table.name}' exceeds limit (=${limit}). This is controlled on the metastore server by ${PARTITION_LIMIT}.)`,
    {
      explanation: 'Narrow the condition on the partition columns.',
      fix: runFix(`SET ${PARTITION_LIMIT}=-1;`, 'Lift the limit'),
    },
  );
}

/** Refuses what Hive's strict mode does. `optimized` gives the plan, and is called only if a check is on. */
export function enforceStrictMode(optimized: () => Plan, context: StatementContext): void {
  const { settings } = context;
  for (const check of CHECKS) {
    const key = switchOf(check, settings);
    if (!key || !breaks(check, optimized())) continue;
    const script = `SET ${key}=${key === MODE ? 'nonstrict' : 'false'};`;
    throw semanticError(`${check.what} are disabled for safety reasons.`, {
      code: check.code,
      explanation: `${check.advice} Or run ${script}`,
      fix: runFix(script, 'Turn the check off'),
    });
  }
  const limit = settings.number(PARTITION_LIMIT);
  if (limit >= 0) enforcePartitionLimit(optimized(), limit, context);
}
