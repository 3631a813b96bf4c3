import { analyzeStandalone } from '../analyzer/standalone.ts';
import { type Partition, qualifiedName, type Table } from '../metastore/model.ts';
import { DEFAULT_PARTITION, type PartitionValues } from '../metastore/partition-name.ts';
import type { Literal } from '../plan/expression.ts';
import type { ExpressionNode } from '../syntax/tree/query.ts';
import type { PartitionEntry, PartitionSpec } from '../syntax/tree/table.ts';
import { casterFor } from '../types/cast.ts';
import { comparatorFor } from '../types/compare.ts';
import { HiveError, type HiveErrorDetails, semanticError } from '../types/error.ts';
import { plainPrinterFor } from '../types/print.ts';
import { type Field, isText, STRING, typeName } from '../types/type.ts';
import { enumerate } from '../types/wording.ts';
import type { StatementContext } from './context.ts';
import { suggestion } from './errors.ts';

const VALIDATION_FAILURE = 'FAILED: ValidationFailureSemanticException';

/** A constant as it was written, without quotes or suffix. */
function textOf(constant: ExpressionNode | undefined): string {
  switch (constant?.kind) {
    case 'string':
    case 'boolean':
      return String(constant.value);
    case 'number':
      return constant.digits;
    case 'call':
      return `-${textOf(constant.args[0])}`;
    default:
      return 'null';
  }
}

/** `{year=2020, month=7}`, as Hive's messages show a PARTITION clause. */
function describeSpec({ entries }: PartitionSpec): string {
  const parts = entries.map(({ column, operator, value }) => `${column.text}${operator}${textOf(value)}`);
  return `{${parts.join(', ')}}`;
}

/** The position among the partition columns of the one that an entry names. */
function positionOf({ column }: PartitionEntry, spec: PartitionSpec, table: Table): number {
  const names = table.partitionColumns.map(({ name }) => name);
  if (names.includes(column.text)) return names.indexOf(column.text);

  if (names.length === 0) {
    throw new HiveError(
      `${VALIDATION_FAILURE} table is not partitioned but partition spec exists: ${describeSpec(spec)}`,
      {
        span: spec.span,
        explanation: `${table.name} was created without PARTITIONED BY.`,
      },
    );
  }
  throw new HiveError(
    `${VALIDATION_FAILURE} Partition spec ${describeSpec(spec)} contains non-partition columns`,
    suggestion(column, names, `${table.name} is partitioned by ${enumerate(names)}.`),
  );
}

/** Hive reads a constant by its own type first, so even in a STRING column `month=07` is the partition `month=7`. */
function asText({ column, value }: PartitionEntry, context: StatementContext): string {
  const [constant, written] = [value!, textOf(value)];
  if (constant.kind === 'string' && !constant.prefix) return written;
  const { value: read, type } = analyzeStandalone(constant, [], 'PARTITION', context) as Literal;
  const text = plainPrinterFor(type)(read);
  if (text !== written && constant.kind !== 'string') {
    const { span } = constant;
    context.report({ kind: 'partition-value-respelled', column: column.text, written, read: text, span });
  }
  return text;
}

/** A value in the one spelling that its type has, so that `007` and `7` name the same INT partition. */
function canonicalValue(
  entry: PartitionEntry,
  { name, type }: Field,
  context: StatementContext,
): string | null {
  if (entry.value!.kind === 'null') {
    throw semanticError(
      `Cannot add partition column ${name} of type void as it cannot be converted to type ${typeName(type)}`,
      {
        code: 10248,
        span: entry.span,
        explanation: `The partition of NULLs is called '${DEFAULT_PARTITION}'.`,
      },
    );
  }
  const isChecked = context.settings.isOn('hive.typecheck.on.insert');
  const text = isChecked && isText(type) ? asText(entry, context) : textOf(entry.value);
  if (text === '' || text === DEFAULT_PARTITION) return null;
  if (type.kind === 'string' || !isChecked) return text;
  const value = casterFor(STRING, type)(text);
  if (value !== null) return plainPrinterFor(type)(value);
  throw semanticError(
    `Cannot add partition column ${name} of type string as it cannot be converted to type ${typeName(type)}`,
    { code: 10248, span: entry.span, explanation: `'${text}' is not a value of that type.` },
  );
}

/** What a clause gives for each partition column, in the table's order; `undefined` where it gives no value. */
export function givenValues(
  spec: PartitionSpec,
  table: Table,
  context: StatementContext,
): (string | null | undefined)[] {
  const values = new Array<string | null | undefined>(table.partitionColumns.length).fill(undefined);
  for (const entry of spec.entries) {
    const position = positionOf(entry, spec, table);
    if (entry.value !== undefined)
      values[position] = canonicalValue(entry, table.partitionColumns[position]!, context);
  }
  return values;
}

/** Refuses, in Hive's words, a clause for a new partition that leaves out a column. */
export function requireEveryColumn(spec: PartitionSpec, table: Table): void {
  const given = spec.entries.filter(({ value }) => value).map((entry) => positionOf(entry, spec, table));
  if (new Set(given).size === table.partitionColumns.length) return;
  const names = table.partitionColumns.map(({ name }) => name);
  throw new HiveError(
    `${VALIDATION_FAILURE} partition spec ${describeSpec(spec)} doesn't contain all (${names.length}) partition columns`,
    { span: spec.span, explanation: `A partition of ${table.name} needs a value for ${enumerate(names)}.` },
  );
}

/** The values of a clause that must name one whole partition. */
export function partitionValues(
  spec: PartitionSpec,
  table: Table,
  context: StatementContext,
): PartitionValues {
  const values = givenValues(spec, table, context);
  if (values.every((value) => value !== undefined)) return values;
  const missing = table.partitionColumns.filter((_, i) => values[i] === undefined).map(({ name }) => name);
  throw semanticError(`Partition not found ${describeSpec(spec)}`, {
    code: 10006,
    span: spec.span,
    explanation: `The PARTITION clause also needs a value for ${enumerate(missing)}.`,
  });
}

const OUTCOMES: Record<PartitionEntry['operator'], (order: number) => boolean> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

function entryTest(
  entry: PartitionEntry,
  column: Field,
  context: StatementContext,
): (text: string | null) => boolean {
  if (entry.value === undefined) return () => true;
  const wanted = canonicalValue(entry, column, context);
  if (wanted === null) {
    if (entry.operator === '=' || entry.operator === '<>')
      return (text) => (text === null) === (entry.operator === '=');
    throw semanticError(`Only = and != can compare with ${DEFAULT_PARTITION}`, { span: entry.span });
  }
  const cast = casterFor(STRING, column.type);
  const compare = comparatorFor(column.type);
  const holds = OUTCOMES[entry.operator];
  const bound = cast(wanted);
  return (text) => {
    if (text === wanted) return holds(0);
    const value = text === null ? null : cast(text);
    return value !== null && bound !== null && holds(compare(value, bound));
  };
}

/** The partitions that fit a clause, which may leave columns out; all of them if there is no clause. */
export function matchingPartitions(
  spec: PartitionSpec | undefined,
  table: Table,
  context: StatementContext,
): Partition[] {
  if (!spec) return context.metastore.partitions(table);
  const values = givenValues(spec, table, context);
  const isWhole =
    values.every((value) => value !== undefined) && spec.entries.every(({ operator }) => operator === '=');
  const exact = isWhole && context.metastore.findPartition(table, values);
  if (exact) return [exact];
  // Even a whole clause may fit: a folder found by MSCK can spell its value in another way, as `month=07` does.
  const tests = spec.entries.map((entry) => {
    const position = positionOf(entry, spec, table);
    const test = entryTest(entry, table.partitionColumns[position]!, context);
    return ({ values }: Partition) => test(values[position]!);
  });
  return context.metastore.partitions(table).filter((partition) => tests.every((test) => test(partition)));
}

export function missingPartitionDetails({ span }: PartitionSpec, table: Table): HiveErrorDetails {
  return { span, explanation: `SHOW PARTITIONS ${qualifiedName(table)} lists those there are.` };
}

export function partitionNotFound(spec: PartitionSpec, table: Table): HiveError {
  return semanticError(`Partition not found ${describeSpec(spec)}`, {
    code: 10006,
    ...missingPartitionDetails(spec, table),
  });
}

/** As `matchingPartitions`, but a clause must fit at least one. */
export function requirePartitions(
  spec: PartitionSpec | undefined,
  table: Table,
  context: StatementContext,
): Partition[] {
  const partitions = matchingPartitions(spec, table, context);
  if (spec && partitions.length === 0) throw partitionNotFound(spec, table);
  return partitions;
}

/** The one partition that a clause names; none if it leaves out a column. */
export function findPartition(
  spec: PartitionSpec,
  table: Table,
  context: StatementContext,
): Partition | undefined {
  return givenValues(spec, table, context).includes(undefined)
    ? undefined
    : matchingPartitions(spec, table, context)[0];
}

export function requirePartition(spec: PartitionSpec, table: Table, context: StatementContext): Partition {
  partitionValues(spec, table, context);
  return requirePartitions(spec, table, context)[0]!;
}
