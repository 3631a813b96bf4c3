import {
  array,
  literal,
  nullable,
  object,
  optional,
  parseJson,
  pipe,
  safeParse,
  string,
  type InferOutput,
} from 'valibot';
import { joinPath, qualifiedPath } from '../hdfs/path.ts';
import { allColumns, type Table } from '../metastore/model.ts';
import { partitionName } from '../metastore/partition-name.ts';
import { parseStatement } from '../syntax/parse.ts';
import type { CreateTable } from '../syntax/tree/create.ts';
import type { Export, Import } from '../syntax/tree/write.ts';
import { type HiveError, semanticError } from '../types/error.ts';
import { decodeFile } from '../types/file-text.ts';
import { typeName } from '../types/type.ts';
import type { StatementContext } from './context.ts';
import { addTable, defineTable, schemaOf } from './create/table.ts';
import { findTable, requireTable } from './lookup.ts';
import { givenValues, partitionNotFound, requirePartitions } from './partition-spec.ts';
import { addPartition } from './partitions.ts';
import { quoteName } from '../syntax/quote.ts';
import { tableDefinition } from './show/table-definition.ts';
import { dataFiles } from './table-files.ts';

const METADATA_FILE = '_metadata';
const DATA_FOLDER = 'data';

/** The folders are laid out as Hive's are, but this file is our own: a table is its CREATE statement. */
const METADATA = object({
  skepExport: literal(1),
  definition: string(),
  /** A partition has a definition only if it is stored in another way than its table. */
  partitions: array(object({ values: array(nullable(string())), definition: optional(string()) })),
});

type Metadata = InferOutput<typeof METADATA>;

export async function runExport(statement: Export, context: StatementContext): Promise<void> {
  const { hdfs } = context;
  const table = requireTable(statement.table, context);
  if (table.view)
    throw semanticError('A view cannot be exported', { code: 10090, span: statement.table.span });
  const target = hdfs.resolve(statement.path.value);
  if (hdfs.stat(target) && hdfs.list(target).length > 0) {
    throw semanticError(
      `Invalid path ''${statement.path.value}'': Target is not an empty directory : ${qualifiedPath(target)}`,
      {
        span: statement.path.span,
      },
    );
  }
  const partitions = requirePartitions(statement.partition, table, context);
  const define = (storage: Table['storage']): string =>
    tableDefinition({ ...table, storage, constraints: undefined }, quoteName(table.name), '/');
  const definition = define(table.storage);
  const metadata: Metadata = {
    skepExport: 1,
    definition,
    partitions: partitions.map(({ values, storage }) =>
      define(storage) === definition
        ? { values: [...values] }
        : { values: [...values], definition: define(storage) },
    ),
  };
  if (table.partitionColumns.length === 0)
    await copyFiles(table.storage.location, joinPath(target, DATA_FOLDER), context);
  for (const { values, storage } of partitions) {
    await copyFiles(
      storage.location,
      joinPath(target, partitionName(table.partitionColumns, values)),
      context,
    );
  }
  await hdfs.writeFile(joinPath(target, METADATA_FILE), new TextEncoder().encode(JSON.stringify(metadata)));
}

export async function runImport(statement: Import, context: StatementContext): Promise<void> {
  const source = context.hdfs.resolve(statement.path.value);
  const metadata = await readMetadata(source, statement, context);
  const isPartitioned = readDefinition(metadata.definition, statement).partitionedBy !== undefined;
  // An external table is not copied unless it is given a place of its own.
  const staysInPlace = statement.external && !statement.location;
  const data = isPartitioned ? source : joinPath(source, DATA_FOLDER);
  const location = staysInPlace ? { ...statement.path, value: data } : statement.location;
  const define = (definition: string): Table => {
    const create = readDefinition(definition, statement);
    const table = statement.table ?? create.table;
    return defineTable(
      { ...create, table, location, external: statement.external, temporary: false },
      schemaOf(create),
      context,
    );
  };
  const table = await targetTable(define(metadata.definition), statement, context);
  if (!isPartitioned) return fill(data, table.storage.location, context);
  for (const { values, definition } of wantedPartitions(metadata, statement, table, context)) {
    const name = partitionName(table.partitionColumns, values);
    if (context.metastore.findPartition(table, values))
      throw semanticError(`Partition already exists ${name}`, { code: 10118 });
    const storage = {
      ...(definition ? define(definition) : table).storage,
      location: table.storage.location,
    };
    const place = location && joinPath(context.hdfs.resolve(location.value), name);
    await fill(
      joinPath(source, name),
      addPartition({ ...table, storage }, values, context, place).storage.location,
      context,
    );
  }
}

function notAnExport({ path }: Import): HiveError {
  return semanticError(`Invalid path ''${path.value}''`, {
    code: 10027,
    span: path.span,
    explanation: `IMPORT reads a folder that EXPORT wrote in Skep, with its ${METADATA_FILE} file.`,
  });
}

async function readMetadata(
  source: string,
  statement: Import,
  { hdfs }: StatementContext,
): Promise<Metadata> {
  const path = joinPath(source, METADATA_FILE);
  const text = hdfs.stat(path) && decodeFile(await hdfs.readFile(path), path);
  const parsed = safeParse(pipe(string(), parseJson(), METADATA), text);
  if (!parsed.success) throw notAnExport(statement);
  return parsed.output;
}

function readDefinition(definition: string, statement: Import): CreateTable {
  const create = parseStatement(definition);
  if (create.kind !== 'create-table') throw notAnExport(statement);
  return create;
}

async function targetTable(defined: Table, statement: Import, context: StatementContext): Promise<Table> {
  const existing = statement.table
    ? findTable(statement.table, context)
    : context.metastore.findTable(defined.database, defined.name);
  if (!existing) return addTable(defined, context);
  const shapeOf = (table: Table): string => {
    const { serde, inputFormat, serdeProperties, buckets } = table.storage;
    const columns = allColumns(table).map(({ name, type }) => [name, typeName(type)]);
    return JSON.stringify([
      columns,
      table.partitionColumns.length,
      serde,
      inputFormat,
      [...serdeProperties].map(String).sort(),
      buckets,
    ]);
  };
  const isMisplaced =
    existing.partitionColumns.length === 0 &&
    statement.location &&
    defined.storage.location !== existing.storage.location;
  if (
    existing.view ||
    shapeOf(existing) !== shapeOf(defined) ||
    (statement.external && existing.kind !== 'external') ||
    isMisplaced
  ) {
    throw semanticError('The existing table is not compatible with the import spec.', {
      code: 10120,
      explanation: `The columns, format, kind or location of ${existing.name} differ from those asked for. Import under a new name.`,
    });
  }
  return existing;
}

function wantedPartitions(
  { partitions }: Metadata,
  statement: Import,
  table: Table,
  context: StatementContext,
): Metadata['partitions'] {
  if (partitions.some(({ values }) => values.length !== table.partitionColumns.length))
    throw notAnExport(statement);
  if (!statement.partition) return partitions;
  const given = givenValues(statement.partition, table, context);
  const wanted = partitions.filter(({ values }) =>
    given.every((value, i) => value === undefined || value === values[i]),
  );
  if (wanted.length === 0) throw partitionNotFound(statement.partition, table);
  return wanted;
}

async function fill(from: string, location: string, context: StatementContext): Promise<void> {
  if (from === location) return;
  if (dataFiles(location, context.hdfs).length > 0) {
    throw semanticError('Table exists and contains data files', {
      code: 10119,
      explanation: `${location} must be empty.`,
    });
  }
  await copyFiles(from, location, context);
}

async function copyFiles(from: string, to: string, { hdfs, checkpoint }: StatementContext): Promise<void> {
  const entries = hdfs.stat(from) ? hdfs.list(from) : [];
  hdfs.makeDirectory(to);
  for (const { path, name } of entries) await hdfs.copy(path, joinPath(to, name), { overwrite: true });
  await checkpoint();
}
