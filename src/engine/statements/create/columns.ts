import { LIMITS } from '../../analyzer/limits.ts';
import { schemaLiteralOf, withSchemaFile } from '../../formats/avro/declared-schema.ts';
import { readingLayout } from '../../formats/layout.ts';
import { serdeKindOf } from '../../formats/registry.ts';
import type { Storage, Table } from '../../metastore/model.ts';
import type { ColumnDefinition } from '../../syntax/tree/table.ts';
import { semanticError } from '../../types/error.ts';
import { holdsInstant } from '../../types/instant.ts';
import { type Field, isPrimitive, sameType, STRING, typeName } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';

export function fieldOf({ name, type, comment }: ColumnDefinition): Field {
  return comment === undefined ? { name: name.text, type } : { name: name.text, type, comment };
}

export function checkDistinctNames(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) {
      throw semanticError(`Duplicate column name: ${name}`, {
        code: 10036,
        explanation: 'Each column needs a name of its own. In a query, give one with AS.',
      });
    }
    seen.add(name);
  }
}

const VIRTUAL_COLUMNS = ['input__file__name', 'block__offset__inside__file', 'row__id', 'grouping__id'];

/** Hive refuses these names only where a statement lists columns: CREATE TABLE ... AS may select `grouping__id`. */
export function checkNotVirtual(columns: readonly ColumnDefinition[]): void {
  const reserved = columns.find(({ name }) => VIRTUAL_COLUMNS.includes(name.text))?.name;
  if (!reserved) return;
  throw semanticError(`Invalid column name: ${reserved.text}`, {
    code: 10328,
    span: reserved.span,
    explanation: 'It is a virtual column.',
  });
}

export function checkColumns(columns: readonly Field[], partitionColumns: readonly Field[]): void {
  if (columns.length > LIMITS.columns) throw semanticError(`A table has at most ${LIMITS.columns} columns`);
  const names = columns.map(({ name }) => name);
  checkDistinctNames(names);
  checkDistinctNames(partitionColumns.map(({ name }) => name));
  for (const { name, type } of partitionColumns) {
    if (!isPrimitive(type)) {
      throw semanticError(
        `Partition column must be of primitive type. Found ${name} of type: ${typeName(type)}`,
        { code: 10126 },
      );
    }
    if (holdsInstant(type)) {
      throw semanticError(`Partition column ${name} cannot be of type ${typeName(type)}`, {
        explanation:
          "Its folders' names would depend on the zone of whoever wrote them. Partition by a DATE.",
      });
    }
    if (names.includes(name)) {
      throw semanticError('Column repeated in partitioning columns', {
        code: 10035,
        explanation: `Name ${name} in PARTITIONED BY alone: its values are kept in folder names, not in the files.`,
      });
    }
  }
}

/** The columns as they were declared, whatever the SerDe has made of them. */
export function declaredColumns({ columns, declaredTypes }: Storage): Field[] {
  return columns.map((column) => ({ ...column, type: declaredTypes?.get(column.name) ?? column.type }));
}

/** The table with the columns that its SerDe imposes: those of an Avro schema, or all STRING for OpenCSVSerde. */
export async function withSerdeColumns(table: Table, context: StatementContext): Promise<Table> {
  const declared = declaredColumns(table.storage);
  const columns = await imposedColumns(
    { ...table, storage: { ...table.storage, columns: declared } },
    context,
  );
  const hidden = declared.filter(
    ({ name, type }, at) => columns[at]?.name === name && !sameType(columns[at].type, type),
  );
  const declaredTypes = hidden.length > 0 ? new Map(hidden.map(({ name, type }) => [name, type])) : undefined;
  return { ...table, storage: { ...table.storage, columns, declaredTypes } };
}

async function imposedColumns(table: Table, context: StatementContext): Promise<readonly Field[]> {
  const { serde, columns } = table.storage;
  const kind = serdeKindOf(serde);
  if (kind === 'avro') return avroColumns(table, context);
  if (kind !== 'csv') return columns;
  context.report({
    kind: 'csv-serde-strings',
    declared: columns.filter(({ name }) => !table.storage.declaredTypes?.has(name)),
  });
  return columns.map((column) => ({ ...column, type: STRING }));
}

async function avroColumns(table: Table, context: StatementContext): Promise<readonly Field[]> {
  const { avroSchemaOfColumns, columnsOfAvroSchema } = await import('../../formats/avro/table-schema.ts');
  const { storage } = table;
  const declared = schemaLiteralOf(
    await withSchemaFile(readingLayout(storage, table.properties, context.setting), context.hdfs),
  );
  if (declared !== undefined) return columnsOfAvroSchema(declared);
  const converted = columnsOfAvroSchema(avroSchemaOfColumns(storage.columns));
  return storage.columns.map((column, i) => ({
    ...column,
    type: holdsInstant(column.type) ? column.type : converted[i]!.type,
  }));
}
