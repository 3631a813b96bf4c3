import { formatOfClauses, type StorageFormat } from '../../formats/format-clauses.ts';
import { joinPath } from '../../hdfs/path.ts';
import type { Properties, Table } from '../../metastore/model.ts';
import { localFolderNote } from '../../notes/files/local-folder.ts';
import { uniqueId } from '../../storage/unique-id.ts';
import type { CreateTable } from '../../syntax/tree/create.ts';
import type { TableOptions } from '../../syntax/tree/table.ts';
import { semanticError } from '../../types/error.ts';
import type { Field } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { requireTable } from '../lookup.ts';
import { scratchDirectory } from '../session-state.ts';
import { defaultTableLocation, ensureLocation, stamped } from '../table-files.ts';
import { checkColumns, checkNotVirtual, declaredColumns, fieldOf, withSerdeColumns } from './columns.ts';
import { withConstraints } from './constraints.ts';
import { withDefaultProperties } from './default-properties.ts';
import { bucketsOf, skewOf } from './layout.ts';
import { checkedName, checkTransactional, isNameFree, withKindOfProperties } from './table-rules.ts';

/** What the statements that make a table with files have in common. */
export type NewTable = TableOptions &
  Pick<CreateTable, 'table'> &
  Partial<Pick<CreateTable, 'temporary' | 'external' | 'transactional'>> & {
    readonly defaultFormat?: string;
  };

export interface Schema {
  readonly columns: readonly Field[];
  readonly partitionColumns: readonly Field[];
}

export async function runCreateTable(statement: CreateTable, context: StatementContext): Promise<void> {
  if (!isNameFree(statement.table, statement, context)) return;
  if (statement.partitionedOn) {
    throw semanticError('Partition columns need types', {
      span: statement.partitionedOn[0]!.span,
      explanation: `Write, for example, PARTITIONED BY (${statement.partitionedOn[0]!.text} STRING).`,
    });
  }
  if (statement.like && (statement.columns.length > 0 || statement.partitionedBy)) {
    throw semanticError('CREATE TABLE LIKE command cannot specify the list of columns for the target table', {
      code: 10066,
      span: statement.like.span,
    });
  }
  checkNotVirtual([...statement.columns, ...(statement.partitionedBy ?? [])]);
  const table = statement.like
    ? defineLike(statement, requireTable(statement.like, context), context)
    : withConstraints(
        defineTable(statement, schemaOf(statement), context),
        [...statement.constraints, ...(statement.partitionConstraints ?? [])],
        context,
      );
  await addTable(table, context);
  if (statement.location) context.notes.add(localFolderNote(table.storage.location, context.hdfs));
}

export function schemaOf({ columns, partitionedBy = [] }: CreateTable): Schema {
  return { columns: columns.map(fieldOf), partitionColumns: partitionedBy.map(fieldOf) };
}

export function defineTable(
  statement: NewTable,
  { columns, partitionColumns }: Schema,
  context: StatementContext,
): Table {
  const { database, name } = checkedName(statement.table, context);
  checkColumns(columns, partitionColumns);
  return withKindOfProperties({
    database,
    name,
    kind: 'managed',
    temporary: statement.temporary,
    owner: context.user,
    created: context.now,
    storage: {
      ...formatOf(statement, context),
      location: locationOf(statement, database, name, context),
      columns,
      buckets: statement.buckets && bucketsOf(statement.buckets, columns),
    },
    partitionColumns,
    properties: propertiesOf(statement, context),
    skew: statement.skew && skewOf(statement.skew, columns),
  });
}

/** Records a table and makes its folder. Returns it as it was recorded. */
export async function addTable(defined: Table, context: StatementContext): Promise<Table> {
  const table = withDefaultProperties(await withSerdeColumns(defined, context), context);
  if (table.storage.columns.length === 0) {
    throw semanticError('Either list of columns or a custom serializer should be specified', { code: 10043 });
  }
  if (table.temporary && table.partitionColumns.length > 0) {
    throw semanticError('Partition columns are not supported on temporary tables');
  }
  checkTransactional(table);
  context.report({
    kind: 'properties',
    keys: [...table.properties.keys(), ...table.storage.serdeProperties.keys()],
  });
  ensureLocation(table.storage.location, context);
  context.metastore.putTable(table);
  return table;
}

/** LIKE copies the columns and the way they are stored, but no data, constraint or property of the user's. */
function defineLike(statement: CreateTable, model: Table, context: StatementContext): Table {
  const { buckets } = model.storage;
  const columns = declaredColumns(model.storage);
  const table = defineTable(statement, { columns, partitionColumns: model.partitionColumns }, context);
  if (model.kind === 'view') return table;
  const keepsFormat = !statement.fileFormat && !statement.rowFormat;
  const copied = [
    'bucketing_version',
    ...context.settings.text('hive.ddl.createtablelike.properties.whitelist').split(','),
  ];
  const inherited = [...model.properties].filter(
    ([key]) => copied.includes(key) || (keepsFormat && /^(avro|orc|parquet)\./.test(key)),
  );
  return {
    ...table,
    storage: keepsFormat
      ? { ...model.storage, location: table.storage.location }
      : {
          ...table.storage,
          buckets,
          serdeProperties: (statement.rowFormat ? table : model).storage.serdeProperties,
        },
    properties: new Map([...table.properties, ...inherited, ...(statement.properties ?? [])]),
    skew: model.skew,
  };
}

function formatOf(statement: NewTable, context: StatementContext): StorageFormat {
  const { fileFormat, transactional, external } = statement;
  if (fileFormat?.kind === 'named' && fileFormat.name.text === 'jsonfile') {
    context.report({ kind: 'not-in-hive-3', feature: 'stored-as-jsonfile', span: fileFormat.span });
  }
  const managed = context.settings.text('hive.default.fileformat.managed');
  const usual =
    external || managed.toLowerCase() === 'none' ? context.settings.text('hive.default.fileformat') : managed;
  return formatOfClauses(
    statement,
    context.setting,
    transactional ? 'ORC' : (statement.defaultFormat ?? usual),
  );
}

function locationOf(
  { location, temporary, external }: NewTable,
  database: string,
  name: string,
  context: StatementContext,
): string {
  if (location) return context.hdfs.resolve(location.value);
  if (temporary) return joinPath(scratchDirectory(context.session), `_tmp_space.db/${uniqueId()}`);
  return defaultTableLocation(context.metastore.findDatabase(database)!, { name, external }, context);
}

function propertiesOf(statement: NewTable, context: StatementContext): Properties {
  const defaults = context.settings.text('hive.table.parameters.default').matchAll(/([^,=]+)=([^,]*)/g);
  const properties = new Map([
    ['bucketing_version', '2'],
    ...Array.from(defaults, ([, key, value]) => [key!, value!] as const),
    ...(statement.properties ?? []),
  ]);
  if (statement.comment !== undefined) properties.set('comment', statement.comment);
  if (statement.external) properties.set('EXTERNAL', 'TRUE');
  if (statement.transactional) {
    context.report({ kind: 'not-in-hive-3', feature: 'create-transactional' });
    properties.set('transactional', 'true');
  }
  return stamped(properties, context);
}
