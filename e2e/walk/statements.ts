import { linesOf, type Model, type Script, type Statement } from './model.ts';

export const VARIABLE = '${n}';

export function textOf(statement: Statement): string {
  switch (statement.kind) {
    case 'use':
      return `use ${statement.database};`;
    case 'create':
      return `create table ${statement.table} (a int, b int) stored as ${statement.format};`;
    case 'insert':
    case 'overwrite': {
      const rows = statement.rows.map((row) => `(${row.join(', ')})`).join(', ');
      return `insert ${statement.kind === 'insert' ? 'into' : 'overwrite'} table ${statement.table} values ${rows};`;
    }
    case 'select':
      return `select * from ${statement.table};`;
    case 'drop':
      return `drop table ${statement.table};`;
  }
}

/** Does to the model what Execute should do, and gives a query's rows. A statement that must fail does nothing. */
export function apply(model: Model, script: Script): string[] | undefined {
  const statement = script.statement!;
  if (statement.kind === 'use') {
    script.database = statement.database;
    return undefined;
  }
  const name = `${script.database}.${statement.table}`;
  const table = model.data.tables.get(name);
  if (!table) {
    if (statement.kind === 'create') model.newTable(name, ['a', 'b']);
    return undefined;
  }
  if (statement.kind === 'drop') model.trashFromTable(name, 'table');
  if ('rows' in statement) {
    const rows = statement.rows.map((row) => row.map((cell) => (cell === VARIABLE ? script.variable : cell)));
    if (rows.some((row) => row.length !== table.columns.length || row.includes(''))) return undefined;
    if (statement.kind === 'overwrite') model.trashFromTable(name, 'rows');
    table.rows = [...(table.rows ?? []), ...rows];
  }
  return statement.kind === 'select' ? linesOf(table) : undefined;
}
