import { type AnalyzedQuery, analyzeQuery } from '../../analyzer/query.ts';
import { TEXTFILE } from '../../formats/storage-formats.ts';
import { qualifiedName, type Table, type ViewDefinition } from '../../metastore/model.ts';
import type { CreateView } from '../../syntax/tree/create.ts';
import type { Name } from '../../syntax/tree/name.ts';
import type { Query } from '../../syntax/tree/query.ts';
import { semanticError } from '../../types/error.ts';
import { fieldsInZone } from '../../types/instant.ts';
import type { Field } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { stamped } from '../table-files.ts';
import { checkDistinctNames } from './columns.ts';
import type { Schema } from './table.ts';
import { checkedName, isNameFree } from './table-rules.ts';

export function runCreateView(statement: CreateView, context: StatementContext): void {
  const { database, name } = checkedName(statement.view, context);
  if (statement.orReplace && statement.ifNotExists)
    throw semanticError("Can't combine IF NOT EXISTS and OR REPLACE.");
  const schema = analyzeView(qualifiedName({ database, name }), statement, context);
  if (!statement.orReplace && !isNameFree(statement.view, statement, context)) return;
  const replaced = context.metastore.findTableAmong(false, database, name);
  const properties = new Map([...(replaced?.properties ?? []), ...(statement.properties ?? [])]);
  if (statement.comment !== undefined) properties.set('comment', statement.comment);
  const view = { database, name, owner: context.user, created: context.now, properties };
  defineView(view, schema, replaced, context);
}

/** ALTER VIEW ... AS. */
export function redefineView(view: Table, query: Query, context: StatementContext): void {
  defineView(view, analyzeView(qualifiedName(view), { query }, context), view, context);
}

interface AnalyzedView extends Schema {
  readonly query: Query;
}

function analyzeView(
  name: string,
  { query, columns: names, partitionedOn }: Pick<CreateView, 'query' | 'columns' | 'partitionedOn'>,
  context: StatementContext,
): AnalyzedView {
  const analyzed = analyzeQuery(query, context);
  checkLastingSources(analyzed);
  if (analyzed.tables.some((table) => table.view && qualifiedName(table) === name)) {
    throw semanticError(`Recursive view ${name} detected`, {
      explanation: 'The new query reads the view that it defines.',
    });
  }
  const selected = withoutClashes(renumbered(analyzed.fields, query));
  checkDistinctNames(selected.map(({ name }) => name));
  const fields = renamed(selected, names);
  checkDistinctNames(fields.map(({ name }) => name));
  return { query, ...splitPartitionColumns(fields, partitionedOn) };
}

function defineView(
  identity: Pick<Table, 'database' | 'name' | 'owner' | 'created' | 'properties'>,
  { query, columns, partitionColumns }: AnalyzedView,
  replaced: Table | undefined,
  context: StatementContext,
): void {
  if (replaced) checkReplaceable(replaced, partitionColumns, context);
  context.metastore.putTable({
    ...identity,
    kind: 'view',
    storage: { ...TEXTFILE, location: '', columns, serdeProperties: new Map() },
    partitionColumns,
    properties: stamped(identity.properties, context),
    view: definitionOf(query, context),
  });
}

export function definitionOf({ span }: Query, { text, database }: StatementContext): ViewDefinition {
  return { query: text.slice(span.start, span.end), database };
}

export function checkLastingSources({ tables }: AnalyzedQuery): void {
  const temporary = tables.find((table) => table.temporary);
  if (!temporary) return;
  throw semanticError(`View definition references temporary table ${qualifiedName(temporary)}`, {
    explanation: 'A view outlives the session, and a temporary table does not.',
  });
}

/** The partition columns of a table or a view made from a query are its last ones. */
export function splitPartitionColumns(selected: readonly Field[], names: readonly Name[] = []): Schema {
  // A table does not remember the zone of the session that made it.
  const fields = fieldsInZone(selected, undefined);
  const count = fields.length - names.length;
  const partitionColumns = fields.slice(count);
  if (count < 0 || names.some(({ text }, i) => text !== partitionColumns[i]!.name)) {
    throw semanticError('Rightmost columns in view output do not match PARTITIONED ON clause', {
      code: 10093,
      span: names[0]!.span,
      explanation: 'Select the partition columns last, in the same order.',
    });
  }
  if (count === 0)
    throw semanticError('At least one non-partitioning column must be present in view', { code: 10092 });
  return { columns: fields.slice(0, count), partitionColumns };
}

/** Hive writes out a view's `*` first, so an expression without an alias is named by its place in the result. */
function renumbered(fields: readonly Field[], query: Query): readonly Field[] {
  if (query.kind !== 'select' || fields.length === query.items.length) return fields;
  const generated = new Set(
    query.items.flatMap(({ aliases, expression }, i) =>
      aliases.length === 0 && expression.kind !== 'star' ? [`_c${i}`] : [],
    ),
  );
  return fields.map((field, i) => (generated.has(field.name) ? { ...field, name: `_c${i}` } : field));
}

/** An alias such as `_c1` may meet a generated name. Hive calls the later column `_c1_1`. */
function withoutClashes(fields: readonly Field[]): readonly Field[] {
  const seen = new Set<string>();
  return fields.map((field) => {
    const clashes = /^_c\d+$/.test(field.name) && seen.has(field.name);
    seen.add(field.name);
    return clashes ? { ...field, name: `${field.name}_1` } : field;
  });
}

function renamed(fields: readonly Field[], names: CreateView['columns']): readonly Field[] {
  if (!names) return fields;
  if (names.length === fields.length)
    return names.map(({ name, comment }, i) => ({ name: name.text, type: fields[i]!.type, comment }));
  throw semanticError(
    'The number of columns produced by the SELECT clause does not match the number of column names specified by CREATE VIEW.',
    {
      span: names[0]!.name.span,
      explanation: `The query has ${fields.length}, and the list ${names.length}.`,
    },
  );
}

function checkReplaceable(
  replaced: Table,
  partitionColumns: readonly Field[],
  context: StatementContext,
): void {
  const name = qualifiedName(replaced);
  if (replaced.kind !== 'view') {
    throw semanticError(
      `Existing table is not a view. The following is an existing table, not a view: ${name}`,
      { code: 10218 },
    );
  }
  const namesOf = (columns: readonly Field[]): string => columns.map((column) => column.name).join();
  if (
    namesOf(replaced.partitionColumns) !== namesOf(partitionColumns) &&
    context.metastore.partitions(replaced).length > 0
  ) {
    throw semanticError(
      `Cannot replace a view with CREATE VIEW or REPLACE VIEW or ALTER VIEW AS SELECT if the view has partitions: ${name}`,
      {
        code: 10217,
      },
    );
  }
}
