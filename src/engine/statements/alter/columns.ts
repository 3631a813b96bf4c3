import { serdeKindOf } from '../../formats/registry.ts';
import { allColumns, type Partition, type Storage, type Table } from '../../metastore/model.ts';
import type { ColumnAction } from '../../syntax/tree/alter.ts';
import type { Name } from '../../syntax/tree/name.ts';
import type { ColumnDefinition } from '../../syntax/tree/table.ts';
import { casterFor } from '../../types/cast.ts';
import { convertsImplicitly } from '../../types/coercion.ts';
import { runFix, semanticError } from '../../types/error.ts';
import { type Field, STRING, typeName } from '../../types/type.ts';
import { enumerate } from '../../types/wording.ts';
import type { StatementContext } from '../context.ts';
import {
  checkColumns,
  checkDistinctNames,
  checkNotVirtual,
  declaredColumns,
  fieldOf,
  withSerdeColumns,
} from '../create/columns.ts';
import { columnsNamedIn, withColumnRenamed } from '../create/constraint-expression.ts';
import { withConstraints } from '../create/constraints.ts';
import { ddlError, suggestion } from '../errors.ts';
import { requireColumn } from '../lookup.ts';
import { checkReplaceable } from './rules.ts';

type StoredColumnAction = Exclude<ColumnAction, { kind: 'change-partition-column' }>;
type ChangeColumn = ColumnAction & { kind: 'change-column' };

const TYPE_CHECK = 'hive.metastore.disallow.incompatible.col.type.changes';

/** Only the description changes, never the files. Without CASCADE, partitions keep the columns they have. */
export async function alterColumns(
  table: Table,
  action: StoredColumnAction,
  context: StatementContext,
): Promise<Table> {
  const columns = changedColumns(table.storage, action, table, context);
  checkChange(table, columns, context);
  // The types that this statement declares replace those that were declared before.
  // Of an Avro table, Hive now records all the types that the SerDe gives.
  const isAvro = serdeKindOf(table.storage.serde) === 'avro';
  const kept = table.storage.columns
    .filter((column) => !isAvro && columns.includes(column))
    .map(({ name }) => name);
  const declaredTypes = new Map(
    [...(table.storage.declaredTypes ?? [])].filter(([name]) => kept.includes(name)),
  );
  let changed = await withSerdeColumns(
    { ...table, storage: { ...table.storage, columns, declaredTypes } },
    context,
  );
  if (action.kind === 'change-column') {
    changed = withConstraints(
      followRename(changed, action.name.text, action.column.name.text),
      action.constraints,
      context,
    );
  }
  changed = withoutLostColumns(changed);
  const partitions = context.metastore.partitions(table);
  // Hive cascades only what changes the table, so repeating an ALTER with CASCADE does not reach the partitions.
  const isChanged = !haveSameColumns(table.storage, changed.storage);
  if (action.cascade && !isChanged) {
    const behind = partitions.filter(({ storage }) => !haveSameColumns(storage, table.storage));
    if (behind.length > 0)
      context.report({ kind: 'cascade-without-change', table, partitions: behind.length });
  }
  for (const partition of action.cascade && isChanged ? partitions : []) {
    context.metastore.putPartition(table, {
      ...partition,
      storage: {
        ...partition.storage,
        columns: changed.storage.columns,
        declaredTypes: changed.storage.declaredTypes,
        buckets: partition.storage.buckets && changed.storage.buckets,
      },
    });
  }
  if (!action.cascade && action.kind === 'add-columns' && partitions.length > 0) {
    context.report({ kind: 'columns-without-cascade', partitions: partitions.length });
  }
  return changed;
}

function haveSameColumns(first: Storage, second: Storage): boolean {
  const spelled = ({ columns }: Storage): string =>
    JSON.stringify(columns.map(({ name, type, comment }) => [name, typeName(type), comment]));
  return spelled(first) === spelled(second);
}

export function alterPartitionColumns(
  table: Table,
  partition: Partition,
  action: StoredColumnAction,
  context: StatementContext,
): Partition {
  const columns = changedColumns(partition.storage, action, table, context);
  checkColumns(columns, table.partitionColumns);
  return { ...partition, storage: { ...partition.storage, columns, declaredTypes: undefined } };
}

/** ALTER TABLE ... PARTITION COLUMN changes a column's type, if all its partition values fit the new one. */
export function retypePartitionColumn(
  table: Table,
  definition: ColumnDefinition,
  context: StatementContext,
): Table {
  const position = table.partitionColumns.indexOf(requireColumn(definition.name, table.partitionColumns));
  const partitionColumns = table.partitionColumns.with(position, fieldOf(definition));
  checkColumns(table.storage.columns, partitionColumns);
  const cast = casterFor(STRING, definition.type);
  for (const { values } of context.metastore.partitions(table)) {
    const value = values[position]!;
    if (value === null || cast(value) !== null) continue;
    throw ddlError(
      `Exception while checking type conversion of existing partition values to ${typeName(definition.type)}: ${value}`,
    );
  }
  return { ...table, partitionColumns };
}

function changedColumns(
  storage: Storage,
  action: StoredColumnAction,
  table: Table,
  context: StatementContext,
): readonly Field[] {
  const { columns } = storage;
  if ('columns' in action) {
    checkNotVirtual(action.columns);
    checkDistinctNames(action.columns.map(({ name }) => name.text));
  }
  switch (action.kind) {
    case 'add-columns':
      for (const { name } of action.columns) checkNameFree(name, columns, table);
      return [...columns, ...action.columns.map(fieldOf)];
    case 'replace-columns':
      checkReplaceable(table, storage, action, context);
      for (const { name } of action.columns) checkNameFree(name, [], table);
      return action.columns.map(fieldOf);
    case 'update-columns':
      return table.storage.columns;
    case 'change-column':
      if (table.skew?.columns.includes(action.name.text)) {
        throw semanticError(
          `${action.name.text} is a skewed column. It's not allowed to rename skewed column or change skewed column type.`,
          { span: action.name.span, explanation: `Run ALTER TABLE ${table.name} NOT SKEWED first.` },
        );
      }
      checkNameFree(action.column.name, columns.toSpliced(indexOf(action.name, columns), 1), table);
      return withChangedColumn(columns, action);
  }
}

function checkNameFree({ text, span }: Name, others: readonly Field[], table: Table): void {
  const details = { span, explanation: `${table.name} has a column ${text} already.` };
  if (others.some(({ name }) => name === text)) throw ddlError(`Duplicate column name: ${text}`, details);
  if (table.partitionColumns.some(({ name }) => name === text))
    throw ddlError(`Partition column name ${text} conflicts with table columns.`, details);
}

function withChangedColumn(columns: readonly Field[], { name, column, position }: ChangeColumn): Field[] {
  const index = indexOf(name, columns);
  const others = columns.toSpliced(index, 1);
  const target = position === undefined ? index : position === 'first' ? 0 : indexOf(position, others) + 1;
  return others.toSpliced(target, 0, { ...columns[index], ...fieldOf(column) });
}

export function indexOf(name: Name, columns: readonly Field[]): number {
  const names = columns.map((column) => column.name);
  if (names.includes(name.text)) return names.indexOf(name.text);
  throw ddlError(
    `Invalid column reference ${name.text}`,
    suggestion(name, names, `The stored columns are ${enumerate(names)}.`),
  );
}

function checkChange(table: Table, columns: readonly Field[], context: StatementContext): void {
  const before = table.storage.columns;
  checkColumns(columns, table.partitionColumns);
  if (!context.settings.isOn(TYPE_CHECK)) return;
  const fits = (old: Field | undefined, { type }: Field): boolean =>
    !old || old.type.kind === type.kind || convertsImplicitly(old.type, type);
  const declared = declaredColumns(table.storage);
  const misfits = columns.filter((column, i) => !fits(before[i], column) && !fits(declared[i], column));
  if (misfits.length === 0) return;
  throw ddlError(
    `Unable to alter table. The following columns have types incompatible with the existing columns in their respective positions : ${misfits.map(({ name }) => name).join(',')}`,
    {
      explanation:
        'The files stay as they are, so values that do not fit the new type would be read as NULL.',
      fix: runFix(`SET ${TYPE_CHECK}=false`, 'Allow such changes'),
    },
  );
}

/** Buckets, skew and constraints name columns too. */
export function followRename(table: Table, from: string, to: string): Table {
  const rename = (name: string): string => (name === from ? to : name);
  const inColumns = <T extends { readonly columns: readonly string[] }>(holder: T): T => ({
    ...holder,
    columns: holder.columns.map(rename),
  });
  const { buckets } = table.storage;
  const sortedBy = buckets?.sortedBy.map((key) => ({ ...key, column: rename(key.column) })) ?? [];
  return {
    ...table,
    storage: { ...table.storage, buckets: buckets && { ...inColumns(buckets), sortedBy } },
    skew: table.skew && inColumns(table.skew),
    constraints: table.constraints
      ?.map(inColumns)
      .map((constraint) =>
        constraint.kind === 'check'
          ? { ...constraint, expression: withColumnRenamed(constraint.expression, from, to) }
          : constraint,
      ),
    indexes: table.indexes?.map(inColumns),
  };
}

/** Drops the constraints and indexes of dropped columns. Throws if the buckets use such a column. */
export function withoutLostColumns(table: Table): Table {
  const names = new Set(allColumns(table).map(({ name }) => name));
  const { columns = [], sortedBy = [] } = table.storage.buckets ?? {};
  const lost = [...columns, ...sortedBy.map(({ column }) => column)].find((name) => !names.has(name));
  if (lost) {
    throw ddlError(`Bucket columns ${lost} is not part of the table columns`, {
      explanation: `Keep that column, or run ALTER TABLE ${table.name} NOT CLUSTERED first.`,
    });
  }
  const isWhole = (holder: { readonly columns: readonly string[] }): boolean =>
    holder.columns.every((name) => names.has(name));
  return {
    ...table,
    constraints: table.constraints?.filter(
      (constraint) =>
        isWhole(constraint) &&
        (constraint.kind !== 'check' ||
          columnsNamedIn(constraint.expression).every(({ text }) => names.has(text))),
    ),
    indexes: table.indexes?.filter(isWhole),
  };
}
