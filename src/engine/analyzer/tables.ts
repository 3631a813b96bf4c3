import { allColumns, qualifiedName, type Table, type ViewDefinition } from '../metastore/model.ts';
import { newColumn } from '../plan/columns.ts';
import { literal } from '../plan/expression.ts';
import { columnsOf, type Scan, type ScanColumn } from '../plan/plan.ts';
import { parseStatement } from '../syntax/parse.ts';
import type { Name, QualifiedName } from '../syntax/tree/name.ts';
import type { CommonTable, TableSource } from '../syntax/tree/query.ts';
import type { QueryStatement } from '../syntax/tree/statement.ts';
import type { HiveError, HiveErrorDetails } from '../types/error.ts';
import { BIGINT, STRING } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import type { Analysis, CommonTableBinding } from './analysis.ts';
import { asTable } from './derived-table.ts';
import { sampled } from './sampling.ts';
import { type Relation, Scope } from './scope.ts';
import { queriedColumns } from './stored-columns.ts';
import { withinStoredText } from './stored-text.ts';
import { spelled, suggesting } from './suggestions.ts';

/** UPDATE and DELETE find rows by this column. It is in capitals, so no name in a statement reaches it. */
export const ROW_NUMBER = 'ROW__NUMBER';

function tableNotFound({ database, name, span }: QualifiedName, analysis: Analysis): HiveError {
  const { catalog, database: current } = analysis.context;
  const refuse = (details: HiveErrorDetails): HiveError =>
    analysis.error(`Table not found '${name.written}'`, { code: 10001, ...details });
  const databases = catalog.databaseNames();
  if (database && !databases.includes(database.text) && catalog.tableNames(database.text).length === 0) {
    return refuse(suggesting(database, databases, `There is no database ${database.text}.`));
  }
  const searched = database?.text ?? current;
  const problem = `The database ${searched} has no table ${name.text}.`;
  const home = databases.find((other) => catalog.findTable(other, name.text));
  if (home) {
    const text = `${spelled(home)}.${spelled(name.text)}`;
    return refuse({
      span,
      explanation: `${problem} There is one in ${home}: write ${text}${database ? '' : `, or run USE ${home} first`}.`,
      fix: { kind: 'edit', label: `Use ${text}`, span, text },
    });
  }
  const names = [...catalog.tableNames(searched), ...analysis.surroundings.commonTables.keys()];
  return refuse(suggesting(name, names, problem, 'SHOW TABLES lists those it has.'));
}

/** Every column of the table, and Hive's virtual ones. */
function scanTable(table: Table, alias: string, analysis: Analysis): Relation & { readonly plan: Scan } {
  const fromFields = (kind: 'stored' | 'partition', fields: Table['partitionColumns']): ScanColumn[] =>
    fields.map(({ name, type }, index) => ({
      column: newColumn(name, analysis.inZone(type)),
      origin: { kind, index },
    }));
  const partitionColumns = fromFields('partition', table.partitionColumns);
  const columns: ScanColumn[] = [
    ...fromFields('stored', queriedColumns(table.storage)),
    ...partitionColumns,
    { column: newColumn('input__file__name', STRING), origin: { kind: 'file-name' } },
    { column: newColumn('block__offset__inside__file', BIGINT), origin: { kind: 'block-offset' } },
    { column: newColumn(ROW_NUMBER, BIGINT), origin: { kind: 'row-number' } },
  ];
  const visible = columns.map(({ column, origin }) => ({
    table: alias,
    name: column.name,
    column,
    virtual: !('index' in origin),
    partition: origin.kind === 'partition',
  }));
  return {
    plan: {
      kind: 'scan',
      table,
      alias,
      columns,
      partitionColumns: partitionColumns.map(({ column }) => column),
    },
    scope: new Scope(visible, [alias]),
  };
}

function constantTable({ storage }: Table, values: readonly (readonly Value[])[], alias: Name): Relation {
  const columns = storage.columns.map(({ name, type }) => newColumn(name, type));
  const rows = values.map((row) => row.map((value, at) => literal(value, columns[at]!.type)));
  return { plan: { kind: 'values', columns, rows }, scope: Scope.of(columns, alias.text) };
}

function entering(expanded: CommonTable | Table, name: Name, analysis: Analysis): Analysis {
  const { expanding } = analysis.surroundings;
  const isSame = (other: CommonTable | Table): boolean =>
    other === expanded ||
    ('storage' in other && 'storage' in expanded && qualifiedName(other) === qualifiedName(expanded));
  if (!expanding.some(isSame)) return analysis.with({ expanding: [...expanding, expanded] });
  throw analysis.error(`Recursive ${'storage' in expanded ? 'view' : 'cte'} ${name.text} detected`, {
    span: name.span,
    explanation: `${name.text} is defined by itself, and Hive has no recursive queries. If you meant a table of that name, put its database before it.`,
  });
}

function expandCommonTable(
  { definition, commonTables }: CommonTableBinding,
  name: Name,
  alias: Name,
  analysis: Analysis,
): Relation {
  const query = analysis.descend.query(
    definition.query,
    entering(definition, name, analysis).with({ commonTables }),
  );
  return asTable(query, alias, definition.columns, analysis);
}

/** A view keeps the columns that it was created with, even if its `*` now stands for more. */
function expandView(
  view: Table,
  { query, database }: ViewDefinition,
  name: Name,
  alias: Name,
  analysis: Analysis,
): Relation {
  const inner = entering(view, name, analysis).ofStoredText(query, database);
  const { plan, outputs } = withinStoredText(`VIEW ${view.name}`, name.span, () =>
    analysis.descend.query((parseStatement(query) as QueryStatement).query, inner),
  );
  const [fields, columns] = [allColumns(view), columnsOf(plan)];
  const visible = fields.map((field, position) => {
    const named =
      fields.length === columns.length ? -1 : outputs.findIndex((output) => output.name === field.name);
    const column = columns[named < 0 ? position : named];
    if (column) return { table: alias.text, name: field.name, column };
    throw analysis.error(`Invalid column reference '${field.name}' in definition of VIEW ${view.name}`, {
      code: 10002,
      span: name.span,
      explanation: 'A table that the view reads has lost columns since the view was created.',
    });
  });
  return { plan, scope: new Scope(visible, [alias.text]) };
}

export function analyzeTable(source: TableSource, analysis: Analysis): Relation {
  const { database, name } = source.table;
  const { context, surroundings } = analysis;
  const alias = source.alias ?? name;
  const common = database ? undefined : surroundings.commonTables.get(name.text);
  if (common) return sampled(expandCommonTable(common, name, alias, analysis), source, analysis);
  const table = context.catalog.findTable(database?.text ?? context.database, name.text);
  if (!table) throw tableNotFound(source.table, analysis);
  surroundings.progress.tables.add(table);
  context.onResolved?.(source.table.span, table.database, table.name);
  const rows = context.catalog.builtInRows?.(table);
  if (rows) return sampled(constantTable(table, rows, alias), source, analysis);
  if (table.kind === 'view')
    return sampled(expandView(table, table.view!, name, alias, analysis), source, analysis);
  const properties = source.properties && new Map([...table.properties, ...source.properties]);
  return sampled(
    scanTable(properties ? { ...table, properties } : table, alias.text, analysis),
    source,
    analysis,
  );
}
