import { columnDefinition, columnList, nameReference, textLiteral } from '../../../connection/definitions.ts';
import type { Partition, Table } from '../../../engine/catalog.ts';
import { serdeKindOf } from '../../../engine/file-formats.ts';
import { columnMatchingOf } from '../../../engine/running.ts';
import {
  convertsImplicitly,
  type Field,
  type HiveType,
  isIntegral,
  sameType,
} from '../../../engine/values.ts';
import { formOf, type PropertyForm, type TableForm } from '../forms/table-form.ts';
import { fieldOf, keyed, propertyList, referenceTo } from '../statements.ts';

/** A column of the form, and the table's column that it stands for, if it is not new. */
interface EditedColumn {
  readonly field: Field;
  readonly old?: Field;
}

/** What saving the Edit form runs. */
export interface TableEdit {
  readonly columnStatements: readonly string[];
  readonly propertyStatements: readonly string[];
  /** Whether Hive's own statements would misread the files, so that REWRITE COLUMNS may replace them. */
  readonly isRewrite: boolean;
  /** Whether a column leaves its position, or the table. */
  readonly movesColumns: boolean;
  /** The names that the table will no longer have. */
  readonly lostNames: readonly string[];
}

/** Throws while the form is not complete. */
export function editOf(table: Table, partitions: readonly Partition[], form: TableForm): TableEdit {
  const stored = table.storage.columns;
  const columns = form.columns.map((column): EditedColumn => {
    const field = fieldOf(column);
    return {
      field: { ...field, name: field.name.toLowerCase() },
      old: stored.find(({ name }) => name === column.origin),
    };
  });
  const names = columns.map(({ field }) => field.name);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  if (twice) throw new Error(`Two columns are named ${twice}.`);
  const movesColumns = stored.some((column, at) => columns[at]?.old !== column);
  if (movesColumns || hiveClauses(columns).length > 0) checkSerde(table, columns);
  const isRewrite = movesColumns || needsRewrite(table, partitions, columns);
  const cascade = table.partitionColumns.length > 0 ? ' CASCADE' : '';
  const changes = isRewrite
    ? [rewriteClause(stored, columns)]
    : hiveClauses(columns).map((clause) => clause + cascade);
  const statementOf = (clause: string): string => `ALTER TABLE ${referenceTo(table)} ${clause}`;
  return {
    columnStatements: changes.map(statementOf),
    propertyStatements: propertyClauses(formOf(table), form).map(statementOf),
    isRewrite,
    movesColumns,
    lostNames: stored.map(({ name }) => name).filter((name) => !names.includes(name)),
  };
}

/** Hive would say OK to these changes, and keep the columns that the SerDe gives. */
function checkSerde({ storage, properties }: Table, columns: readonly EditedColumn[]): void {
  const keys = [...properties.keys(), ...storage.serdeProperties.keys()];
  const schemaKey = keys.find((key) => /^avro\.schema\.(literal|url)$/.test(key));
  if (schemaKey)
    throw new Error(`The columns of this table come from ${schemaKey}. Change that schema instead.`);
  if (serdeKindOf(storage.serde) === 'csv' && columns.some(({ field }) => field.type.kind !== 'string'))
    throw new Error(
      'OpenCSVSerde reads every column as a string. For another type, use CAST in a query or a view.',
    );
}

/** Hive's statements change only the description. That is right for as long as the files read as they did. */
function needsRewrite(
  table: Table,
  partitions: readonly Partition[],
  columns: readonly EditedColumn[],
): boolean {
  const stored = table.storage.columns;
  if (hiveClauses(columns).length === 0) return false;
  // CASCADE would give such a partition columns that its files do not have.
  if (partitions.some(({ storage }) => !sameColumns(storage.columns, stored))) return true;
  const matchings = [table, ...partitions].map(({ storage }) => columnMatchingOf(storage));
  const [byName, isText] = [matchings.some((each) => each.byName), matchings.every((each) => each.isText)];
  const hasBuckets = table.storage.buckets !== undefined;
  return columns.some(({ field, old }) => {
    if (!old) return false;
    const isNameTaken = stored.some(({ name }) => name === field.name);
    if (field.name !== old.name && (byName || isNameTaken)) return true;
    return (
      !sameType(old.type, field.type) && (hasBuckets || !isText || !keepsEveryValue(old.type, field.type))
    );
  });
}

function sameColumns(first: readonly Field[], second: readonly Field[]): boolean {
  return (
    first.length === second.length &&
    first.every(({ name, type }, at) => name === second[at]!.name && sameType(type, second[at]!.type))
  );
}

function keepsEveryValue(from: HiveType, to: HiveType): boolean {
  return convertsImplicitly(from, to) && (to.kind === 'string' || isIntegral(to));
}

function rewriteClause(stored: readonly Field[], columns: readonly EditedColumn[]): string {
  const lines = columns.map(
    ({ field, old }) => `  ${columnDefinition(field)}${old ? ` FROM ${nameReference(old.name)}` : ''}`,
  );
  const dropped = stored.filter((column) => !columns.some(({ old }) => old === column));
  const drop =
    dropped.length > 0 ? ` DROP (${dropped.map(({ name }) => nameReference(name)).join(', ')})` : '';
  return `REWRITE COLUMNS (\n${lines.join(',\n')}\n)${drop}`;
}

function hiveClauses(columns: readonly EditedColumn[]): string[] {
  const changes = columns.flatMap(({ field, old }) => {
    if (!old || (sameColumns([old], [field]) && field.comment === (old.comment ?? ''))) return [];
    // Without a COMMENT, Hive keeps the old one.
    const cleared = field.comment === '' && old.comment ? " COMMENT ''" : '';
    return [`CHANGE COLUMN ${nameReference(old.name)} ${columnDefinition(field)}${cleared}`];
  });
  const added = columns.filter(({ old }) => !old).map(({ field }) => field);
  return added.length > 0 ? [...changes, `ADD COLUMNS ${columnList(added)}`] : changes;
}

function propertyClauses(before: TableForm, after: TableForm): string[] {
  const pairsOf = ({ comment, properties }: TableForm): PropertyForm[] =>
    keyed(comment ? [{ key: 'comment', value: comment }, ...properties] : properties);
  const [old, wanted] = [pairsOf(before), pairsOf(after)];
  const set = wanted.filter(
    ({ key, value }) => !old.some((pair) => pair.key === key && pair.value === value),
  );
  const unset = old.filter(({ key }) => !wanted.some((pair) => pair.key === key));
  return [
    ...(set.length > 0 ? [`SET TBLPROPERTIES ${propertyList(set)}`] : []),
    ...(unset.length > 0
      ? [`UNSET TBLPROPERTIES (${unset.map(({ key }) => textLiteral(key)).join(', ')})`]
      : []),
  ];
}
