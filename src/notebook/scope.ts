import { holdsPassword, isOwnVariable, type Scope } from '../connection/scope.ts';
import { parseStatement, splitScript, substituteVariables } from '../engine/language.ts';
import type { Cell, Notebook } from './notebook.ts';

const CHANGES_SCOPE = /^(?:use|set|reset)\b/i;
const CONF = 'hiveconf:';

const scopeStatements = new WeakMap<Cell, readonly string[]>();

function scopeStatementsOf(cell: Cell): readonly string[] {
  if (!scopeStatements.has(cell)) {
    const all = cell.kind === 'query' ? splitScript(cell.text).map(({ text }) => text) : [];
    scopeStatements.set(
      cell,
      all.filter((text) => CHANGES_SCOPE.test(text)),
    );
  }
  return scopeStatements.get(cell)!;
}

/** The name that a key of SET has in `Variables`. Nothing for `system:x` and the like, which the session keeps. */
export function variableName(key: string): string | undefined {
  if (key.startsWith('hivevar:')) return key.slice('hivevar:'.length);
  if (/^(?:system|env|metaconf):|^user\.name$/.test(key)) return undefined;
  return key.startsWith(CONF) ? key : CONF + key;
}

/** Nothing if the statement is faulty: its own cell says so when it runs. */
export function tryParsing(
  statement: string,
  variables: ReadonlyMap<string, string> = new Map(),
): ReturnType<typeof parseStatement> | undefined {
  try {
    return parseStatement(
      substituteVariables(statement, (name) => variables.get(name.replace(/^hivevar:/, ''))),
    );
  } catch {
    return undefined;
  }
}

/**
 * The database and variables that a cell has when the notebook's file runs from the top: the notebook's own, as the
 * USE and SET statements above the cell leave them. So a cell means the same in whatever order the cells are run.
 */
export function scopeAt(notebook: Omit<Notebook, 'title'>, position: number): Scope {
  let { database } = notebook;
  const variables = new Map(notebook.variables);
  for (const text of notebook.cells.slice(0, position).flatMap(scopeStatementsOf)) {
    const statement = tryParsing(text, variables);
    if (statement?.kind === 'use') database = statement.database.text;
    else if (statement?.kind === 'set' && statement.key && statement.value !== undefined) {
      const name = variableName(statement.key);
      if (name && isOwnVariable(name) && !holdsPassword([name, statement.value]))
        variables.set(name, statement.value);
    } else if (statement?.kind === 'reset') {
      const settings = [...variables.keys()].filter((name) => name.startsWith(CONF));
      for (const key of statement.keys.length > 0 ? statement.keys : settings)
        variables.delete(variableName(key) ?? key);
    }
  }
  return { database, variables: [...variables] };
}
