import { choice, count, flag, type SettingDefinition, text } from './setting-lists/definition.ts';
import { FILES } from './setting-lists/files.ts';
import { FIXED } from './setting-lists/fixed.ts';

export type { SettingDefinition };

const REDUCERS = [
  choice(
    'hive.execution.engine',
    ['mr', 'tez', 'spark'],
    "Any of them means Skep's own engine. With tez, a table's subfolders are read too.",
  ),
  flag('hive.enforce.bucketing', true, 'Hive 1 needed it. Since Hive 2, an INSERT always fills the buckets.'),
  flag('hive.enforce.sorting', true, 'Hive 1 needed it. Since Hive 2, an INSERT always sorts each bucket.'),
  count('mapreduce.job.reduces', -1, 'How many reducers a job has. At -1, the size of its input decides.', [
    'mapred.reduce.tasks',
  ]),
  {
    key: 'hive.exec.reducers.bytes.per.reducer',
    type: 'size',
    default: '256000000',
    description: 'A job gets one reducer for each this many bytes of input.',
  } as const,
  count('hive.exec.reducers.max', 1009, 'The most reducers that the size of the input can ask for.'),
  flag('hive.auto.convert.join', true, 'Whether EXPLAIN and SHUFFLE may show a join as a map join.'),
];

const PARTITIONS = [
  flag('hive.exec.dynamic.partition', true, 'Whether INSERT may take partition values from its rows.'),
  text(
    'hive.exec.dynamic.partition.mode',
    'strict',
    'Unless it is nonstrict, an INSERT must give a fixed value for at least the first partition column.',
  ),
  count('hive.exec.max.dynamic.partitions', 1000, 'The most partitions that one INSERT may write.'),
  count('hive.exec.max.dynamic.partitions.pernode', 100, 'The most partitions that one task may write.'),
  count('hive.exec.max.created.files', 100_000, 'The most files that one statement may write.'),
  text(
    'hive.exec.default.partition.name',
    '__HIVE_DEFAULT_PARTITION__',
    'The name of the partition for rows whose partition value is NULL or empty.',
  ),
  count(
    'hive.metastore.limit.partition.request',
    -1,
    'The most partitions of a table that a query may read; -1 is no limit.',
    ['hive.limit.query.max.table.partition', 'metastore.limit.partition.request'],
  ),
  text(
    'hive.metastore.partition.inherit.table.properties',
    '',
    "The table's properties that a new partition gets, with commas between, or * for all.",
  ),
  flag('hive.error.on.empty.partition', false, 'Whether a dynamic INSERT fails if it has no rows.'),
  flag('hive.typecheck.on.insert', true, 'Whether values in a PARTITION clause must fit the column types.'),
  text(
    'hive.metastore.partition.name.whitelist.pattern',
    '',
    'If set, a regular expression that every new partition value must match.',
  ),
  choice(
    'hive.msck.path.validation',
    ['throw', 'skip', 'ignore'],
    'What MSCK does with a folder that is not named like a partition.',
  ),
  flag('hive.decode.partition.name', false, 'Whether SHOW PARTITIONS prints %3A and the like as characters.'),
  flag('hive.display.partition.cols.separately', true, 'Whether DESCRIBE lists partition columns again.'),
];

const CHECKS = [
  text('hive.compat', '0.12', 'When latest, dividing whole numbers gives a DECIMAL and not a DOUBLE.'),
  text('hive.mapred.mode', 'nonstrict', 'When strict, turns on all the hive.strict.checks settings.'),
  flag('hive.strict.checks.cartesian.product', false, 'Refuses a join that has no condition.'),
  flag('hive.strict.checks.orderby.no.limit', false, 'Refuses ORDER BY without LIMIT.'),
  flag('hive.strict.checks.no.partition.filter', false, 'Refuses to read all of a partitioned table.'),
  flag('hive.strict.checks.large.query', false, "Hive 2's name for the two checks above."),
  flag(
    'hive.strict.checks.bucketing',
    true,
    'Hive 2 needed it off to LOAD into buckets. Since Hive 3, LOAD fills them.',
  ),
  flag('hive.strict.checks.type.safety', false, 'Refuses to compare a BIGINT with text or with a DOUBLE.'),
  flag('hive.exec.drop.ignorenonexistent', true, 'Whether dropping something that is not there succeeds.'),
  flag('hive.insert.into.external.tables', true, 'Whether INSERT may write to an external table.'),
  flag(
    'hive.exec.schema.evolution',
    true,
    'Refuses to drop or reorder the columns of an ORC table, or to change its format.',
  ),
  flag('hive.fileformat.check', true, "Whether LOAD checks that files are in the table's format."),
  flag(
    'hive.metastore.disallow.incompatible.col.type.changes',
    true,
    'Refuses to change a column to a type that its values cannot be widened to.',
  ),
];

export const TIME_ZONE = 'hive.local.time.zone';

const LANGUAGE = [
  {
    key: TIME_ZONE,
    type: 'zone',
    default: 'LOCAL',
    description:
      "The session's time zone, such as Europe/Rome or GMT+2. LOCAL is your own, but UTC in labs and the API.",
  } as const,
  flag('hive.groupby.position.alias', false, 'Whether GROUP BY 1 means the first selected column.'),
  flag('hive.orderby.position.alias', true, 'Whether ORDER BY 1 means the first selected column.'),
  flag('hive.groupby.orderby.position.alias', false, 'Turns on position aliases in GROUP BY and ORDER BY.'),
  flag('hive.default.nulls.last', false, 'Whether NULL sorts as the largest value, as in Hive 4.'),
  choice(
    'hive.support.quoted.identifiers',
    ['column', 'none'],
    'At none, a selected name in backticks is a regular expression over the columns.',
  ),
  flag('hive.resultset.use.unique.column.names', true, 'Whether SELECT * names its columns table.column.'),
  flag(
    'hive.remove.orderby.in.subquery',
    true,
    "Hive 3 skips a subquery's ORDER BY without LIMIT. Skep keeps it, and says so.",
  ),
  text(
    'hive.autogen.columnalias.prefix.label',
    '_c',
    'What the name of a selected expression without an alias starts with.',
  ),
  flag(
    'hive.int.timestamp.conversion.in.seconds',
    false,
    'Whether a whole number that is CAST to TIMESTAMP counts seconds, and not milliseconds.',
  ),
  flag('hive.variable.substitute', true, 'Whether ${name} in a statement is replaced by its value.'),
  flag('hive.merge.cardinality.check', true, 'Whether MERGE refuses a row that two source rows match.'),
  flag('hive.cli.print.header', false, 'Whether the hive command prints column names above rows.'),
  flag(
    'hive.cli.print.escape.crlf',
    false,
    'Whether the hive command prints line breaks in a value as \\r and \\n.',
  ),
  flag('hive.cli.errors.ignore', false, 'Whether the hive command goes on after a statement fails.'),
  flag('hive.cli.print.current.db', false, "Whether the hive command's prompt shows the database."),
];

const TRANSACTIONS = [
  flag('hive.create.as.acid', false, 'Whether new managed ORC tables are transactional, as on HDP 3.', [
    'metastore.create.as.acid',
  ]),
  flag(
    'hive.create.as.insert.only',
    false,
    'Whether other new managed tables are insert-only transactional.',
  ),
  flag('hive.support.concurrency', true, 'Needed for UPDATE, DELETE and MERGE.'),
  text(
    'hive.txn.manager',
    'org.apache.hadoop.hive.ql.lockmgr.DbTxnManager',
    'UPDATE, DELETE and MERGE need the DbTxnManager.',
  ),
];

export const MEMORY_BUDGET = 'skep.memory.budget';

const MEMORY = {
  key: MEMORY_BUDGET,
  type: 'size',
  default: '1g',
  description:
    'The memory that one statement may hold; past it, rows spill to the disk. As much again keeps decoded columns.',
} as const;

export const WORKERS = 'skep.workers';

const CORES = {
  key: WORKERS,
  type: 'integer',
  default: '0',
  description:
    'How many threads a large query uses; 0 for one on each core, up to 8. No answer depends on it.',
} as const;

const STATISTICS = [
  flag('hive.stats.autogather', true, 'Whether INSERT keeps the numRows that DESCRIBE FORMATTED shows.'),
  flag(
    'hive.stats.column.autogather',
    true,
    'Whether DESCRIBE FORMATTED of a column has statistics after an INSERT.',
  ),
];

/** By the headings of the manual. */
export const SETTING_GROUPS: Readonly<Record<string, readonly SettingDefinition[]>> = {
  'Engine and reducers': REDUCERS,
  Partitions: PARTITIONS,
  Checks: CHECKS,
  'Language and output': LANGUAGE,
  'Tables and files': FILES,
  Statistics: STATISTICS,
  Transactions: TRANSACTIONS,
  'Memory and cores': [MEMORY, CORES],
  'Only at their defaults': FIXED,
};

export const SETTING_DEFINITIONS: readonly SettingDefinition[] = Object.values(SETTING_GROUPS).flat();

const BY_KEY = new Map(
  SETTING_DEFINITIONS.flatMap((definition) =>
    [definition.key, ...(definition.aliases ?? [])].map((key) => [key, definition] as const),
  ),
);

export function findSetting(key: string): SettingDefinition | undefined {
  return BY_KEY.get(key);
}
