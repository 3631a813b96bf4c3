import type { Table } from '../../metastore/model.ts';
import type { PartitionValues } from '../../metastore/partition-name.ts';
import type { PartitionSpec } from '../../syntax/tree/table.ts';
import type { TableTarget } from '../../syntax/tree/write.ts';
import { executionError, type HiveError, runFix, semanticError } from '../../types/error.ts';
import { enumerate } from '../../types/wording.ts';
import type { StatementContext } from '../context.ts';
import { givenValues, partitionValues } from '../partition-spec.ts';

const MODE = 'hive.exec.dynamic.partition.mode';
const MAX_PARTITIONS = 'hive.exec.max.dynamic.partitions';
const MAX_PER_NODE = 'hive.exec.max.dynamic.partitions.pernode';
const MAX_FILES = 'hive.exec.max.created.files';

export function checkDynamicAllowed(
  fixed: PartitionValues,
  target: TableTarget,
  table: Table,
  { settings }: StatementContext,
): void {
  const { span } = target.partition ?? target.table;
  if (fixed.length === 0 && settings.text(MODE).toLowerCase() === 'strict') {
    const { name } = table.partitionColumns[0]!;
    throw semanticError(
      `Dynamic partition strict mode requires at least one static partition column. To turn this off set ${MODE}=nonstrict`,
      {
        code: 10096,
        span,
        explanation: `Every value of ${name} in the rows would become a partition, and by default Hive guards against making thousands by mistake. Allow it with SET, or name one partition: PARTITION (${name}='...').`,
        fix: runFix(`SET ${MODE}=nonstrict;`),
      },
    );
  }
  if (!settings.isOn('hive.exec.dynamic.partition')) {
    throw semanticError(
      'Dynamic partition is disabled. Either enable it by setting hive.exec.dynamic.partition=true or specify partition column values',
      { span, fix: runFix('SET hive.exec.dynamic.partition=true;') },
    );
  }
}

/** The values of a clause that names every partition column and leaves the last ones dynamic. */
export function leadingValues(spec: PartitionSpec, table: Table, context: StatementContext): PartitionValues {
  const names = table.partitionColumns.map(({ name }) => name);
  const given = givenValues(spec, table, context);
  if (new Set(spec.entries.map(({ column }) => column.text)).size < names.length) {
    throw semanticError(
      'Partition columns in partition specification are not the same as that defined in the table schema. The names and orders have to be exactly the same.',
      { code: 10125, span: spec.span, explanation: `${table.name} is partitioned by ${enumerate(names)}.` },
    );
  }
  const fixed = given.filter((value) => value !== undefined);
  if (!given.slice(0, fixed.length).includes(undefined)) return fixed;
  throw semanticError('Dynamic partition cannot be the parent of a static partition', {
    code: 10094,
    span: spec.span,
    text: context.text,
    explanation: `Folders nest in the order ${enumerate(names)}, so the columns with a fixed value must come first.`,
  });
}

/**
 * The values that an INSERT gives for the first partition columns. The other columns are dynamic, as all of them are
 * without a PARTITION clause.
 */
export function fixedValues(target: TableTarget, table: Table, context: StatementContext): PartitionValues {
  const spec = target.partition;
  if (spec?.entries.some(({ value }) => value?.kind === 'string' && value.value === '')) {
    throw semanticError("Partition not found ''''", {
      code: 10006,
      span: spec.span,
      explanation:
        'A partition value cannot be empty. If it comes from a variable, see that the variable has a value.',
    });
  }
  if (spec?.entries.every(({ value }) => value !== undefined)) return partitionValues(spec, table, context);
  const fixed = spec ? leadingValues(spec, table, context) : [];
  if (target.ifNotExists && table.partitionColumns.length > 0) {
    throw semanticError('Dynamic partitions do not support IF NOT EXISTS.', {
      code: 10127,
      span: target.span,
      explanation: 'IF NOT EXISTS needs a PARTITION clause with a value for every column.',
    });
  }
  return fixed;
}

function tooMany(headline: string, keys: readonly string[], limit: number, advice: string): HiveError {
  const script = keys.map((key) => `SET ${key}=${limit * 100};`).join('\n');
  return executionError(`return code 2: ${headline}`, {
    explanation: `${advice} Nothing was written.`,
    fix: runFix(script, 'Raise the limit'),
  });
}

/** Each task may make so many partitions, and the statement so many in all. */
export function checkPartitionCount(count: number, tasks: number, { settings }: StatementContext): void {
  const [total, perNode] = [settings.number(MAX_PARTITIONS), settings.number(MAX_PER_NODE)];
  const limit = Math.min(total, perNode * tasks);
  if (count <= limit) return;
  throw tooMany(
    `[Error 20004]: Fatal error occurred when node tried to create too many dynamic partitions. The maximum number of dynamic partitions is controlled by ${MAX_PARTITIONS} and ${MAX_PER_NODE}. Maximum was set to ${limit}`,
    [MAX_PARTITIONS, MAX_PER_NODE],
    limit,
    `The rows have more than ${limit} different partition values. Hive takes those from the last columns of the SELECT, whatever their names; if they are the right ones, raise the limit.`,
  );
}

export function checkFileCount(count: number, { settings }: StatementContext): void {
  const limit = settings.number(MAX_FILES);
  if (count <= limit) return;
  throw tooMany(
    `[Fatal Error] total number of created files now is ${count}, which exceeds ${limit}.`,
    [MAX_FILES],
    limit,
    'Each partition gets a file for each bucket or reducer.',
  );
}
