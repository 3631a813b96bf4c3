import { fileKindOf, type SerdeKind, serdeKindOf } from '../../formats/registry.ts';
import { isTransactional, qualifiedName, type Storage, type Table } from '../../metastore/model.ts';
import type { AlterAction, AlterTable } from '../../syntax/tree/alter.ts';
import { semanticError } from '../../types/error.ts';
import type { StatementContext } from '../context.ts';
import { keywordOf, objectOf } from '../drop.ts';
import { ddlError } from '../errors.ts';

type Kind = AlterAction['kind'];

const ON_ANY_OBJECT: readonly Kind[] = ['rename', 'set-properties', 'unset-properties', 'set-owner'];

const ONLY_ON_VIEWS: readonly Kind[] = ['set-query', 'set-rewrite', 'rebuild'];

const ON_VIEWS: Record<'view' | 'materialized-view', readonly Kind[]> = {
  view: [...ON_ANY_OBJECT, 'set-query', 'add-partitions', 'drop-partitions'],
  'materialized-view': [...ON_ANY_OBJECT, 'set-rewrite', 'rebuild', 'update-statistics'],
};

const ON_WHOLE_TABLES: readonly Kind[] = [
  ...ON_ANY_OBJECT,
  'add-constraint',
  'drop-constraint',
  'add-partitions',
  'drop-partitions',
  'exchange-partition',
  'change-partition-column',
  'rewrite-columns',
  'set-skew',
  'not-stored-as-directories',
];

/** Refuses an ALTER that names one kind of object and is meant for another. */
export function checkObject({ object, table: name, action }: AlterTable, table: Table): void {
  const actual = objectOf(table);
  const noun = actual === 'table' ? 'base table' : keywordOf(actual).toLowerCase();
  if (actual !== object) {
    throw semanticError(`To alter a ${noun} you need to use the ALTER ${keywordOf(actual)} command.`, {
      code: actual === 'table' ? 10132 : 10131,
      span: name.span,
    });
  }
  if (actual === 'table' ? !ONLY_ON_VIEWS.includes(action.kind) : ON_VIEWS[actual].includes(action.kind))
    return;
  throw semanticError(`Cannot use this form of ALTER on a ${noun}`, {
    code: actual === 'table' ? undefined : 10133,
    span: name.span,
    explanation: actual === 'table' ? 'It is for views.' : "A view's columns and rows come from its query.",
  });
}

/** Refuses `ALTER TABLE t PARTITION (...)` before what cannot be done to those partitions. */
export function checkPartitionClause({ partition: spec, action }: AlterTable, table: Table): void {
  if (!spec) return;
  const { span } = spec;
  if (ON_WHOLE_TABLES.includes(action.kind)) {
    throw semanticError('This form of ALTER TABLE cannot be used on a partition', {
      span,
      explanation: 'It changes the whole table. Leave out the PARTITION clause after its name.',
    });
  }
  if ('cascade' in action && action.cascade) {
    throw semanticError('Alter table partition does not support cascade', {
      code: 10300,
      span,
      explanation: 'CASCADE changes the table and all of its partitions. Leave out one or the other.',
    });
  }
  if (action.kind !== 'set-location') return;
  if (spec.entries.filter(({ value }) => value).length < table.partitionColumns.length) {
    throw semanticError('Alter table partition type alter location does not allow partial partition spec', {
      code: 10299,
      span,
      explanation: 'Each partition has a folder of its own. Give a value for every partition column.',
    });
  }
}

export function checkCascade({ action, table: name }: AlterTable, table: Table): void {
  if (!('cascade' in action) || !action.cascade || table.partitionColumns.length > 0) return;
  throw semanticError('Alter table with non-partitioned table does not support cascade', {
    code: 10410,
    span: name.span,
    explanation: `CASCADE carries a change to the partitions, and ${table.name} has no PARTITIONED BY. Leave it out.`,
  });
}

/** Hive's default RCFile SerDe is not among these, but Skep's RCFiles record their types, so they can follow. */
const REPLACEABLE: readonly SerdeKind[] = ['delimited', 'columnar', 'binary-columnar', 'orc', 'parquet'];

/** Refuses a REPLACE COLUMNS that the SerDe of a table, or of one of its partitions, cannot follow. */
export function checkReplaceable(
  table: Table,
  storage: Storage,
  { columns, cascade }: AlterAction & { kind: 'add-columns' | 'replace-columns' },
  { settings }: StatementContext,
): void {
  const [serde, name] = [serdeKindOf(storage.serde), qualifiedName(table)];
  if (!REPLACEABLE.includes(serde)) {
    throw ddlError(`Replace columns is not supported for table ${name}. SerDe may be incompatible.`, {
      explanation:
        'ADD COLUMNS and CHANGE COLUMN work with any SerDe. To drop a column, create the table anew.',
    });
  }
  const dropsColumns = columns.length < storage.columns.length;
  const leavesPartitions = !cascade && table.partitionColumns.length > 0;
  if (
    serde === 'parquet' &&
    dropsColumns &&
    leavesPartitions &&
    settings.isOn('hive.exec.schema.evolution')
  ) {
    throw ddlError(`Replacing columns cannot drop columns for table ${name}. SerDe may be incompatible`, {
      explanation: 'A partitioned Parquet table drops columns only with CASCADE.',
    });
  }
}

function brokenRule(before: Storage, after: Storage, action: AlterAction): string | undefined {
  if (action.kind === 'change-column' && action.position) return 'Reordering columns is not supported';
  if (after.columns.length < before.columns.length) return 'Replacing columns cannot drop columns';
  if (fileKindOf(after.inputFormat) !== 'orc') return 'Changing file format (from ORC) is not supported';
  if (serdeKindOf(before.serde) === 'orc' && serdeKindOf(after.serde) !== 'orc')
    return 'Changing SerDe (from OrcSerde) is not supported';
  return undefined;
}

/** Hive keeps the description of ORC files in step with them: columns may only be added, renamed or widened. */
export function checkSchemaEvolution(
  table: Table,
  [before, after]: readonly [Storage, Storage],
  action: AlterAction,
  { settings }: StatementContext,
): void {
  const isGuarded = isTransactional(table) || settings.isOn('hive.exec.schema.evolution');
  if (!isGuarded || fileKindOf(before.inputFormat) !== 'orc') return;
  const rule = brokenRule(before, after, action);
  if (!rule) return;
  throw ddlError(`${rule} for table ${table.database}.${table.name}. SerDe may be incompatible`, {
    explanation:
      'ALTER TABLE leaves the ORC files as they are. Make the table that you want with CREATE TABLE ... AS SELECT.',
  });
}
