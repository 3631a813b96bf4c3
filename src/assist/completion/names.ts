import { INFORMATION_VIEW_NAMES, isInformationSchema } from '../../engine/catalog.ts';
import { spelled } from '../../engine/language.ts';
import type { QueryColumn } from '../../engine/running.ts';
import { type Field, type HiveType, typeName } from '../../engine/values.ts';
import { describeFunction, functionsOn } from '../manual.ts';
import type { Position } from '../position.ts';
import type { ScriptState } from '../script-state.ts';
import type { Surroundings } from '../surroundings.ts';
import type { Suggestion } from './suggestion.ts';

function named(kind: Suggestion['kind'], label: string, detail?: string): Suggestion {
  return { kind, label, text: spelled(label), detail };
}

function fieldSuggestion({ name, type }: Field): Suggestion {
  return named('column', name, typeName(type));
}

/** A name that two tables share comes with its table's, since it would be refused alone. */
function columnSuggestions(columns: readonly QueryColumn[]): Suggestion[] {
  const uses = new Map<string, number>();
  for (const { name } of columns) uses.set(name, (uses.get(name) ?? 0) + 1);
  return columns.map(({ name, table, type }) =>
    table && uses.get(name)! > 1
      ? {
          kind: 'column',
          label: `${table}.${name}`,
          text: `${spelled(table)}.${spelled(name)}`,
          detail: typeName(type),
        }
      : fieldSuggestion({ name, type }),
  );
}

/** A field of an array of structs is the array of that field. */
function fieldsOf(type: HiveType | undefined): readonly Field[] {
  if (type?.kind === 'array') return fieldsOf(type.element);
  return type?.kind === 'struct' ? type.fields : [];
}

function functionSuggestions(state: ScriptState): Suggestion[] {
  return functionsOn(state)
    .filter(({ isCalled }) => isCalled)
    .flatMap((entry) =>
      [entry.name, ...entry.aliases.filter((alias) => /^\w+$/.test(alias))].map((label) => ({
        kind: 'function' as const,
        label,
        detail: entry.usage.slice(entry.usage.indexOf('(')),
        description: describeFunction(entry),
      })),
    );
}

function tableSuggestions(database: string, { metastore }: ScriptState): Suggestion[] {
  if (isInformationSchema(database, metastore))
    return INFORMATION_VIEW_NAMES.map((name) => named('table', name, 'view'));
  return metastore.tables(database).map(({ name, view }) => named('table', name, view ? 'view' : 'table'));
}

function databaseSuggestions({ metastore }: ScriptState): Suggestion[] {
  return metastore.databaseNames().map((name) => named('database', name, 'database'));
}

function membersOf(qualifier: string, around: Surroundings): Suggestion[] {
  const columns = around.columns().filter(({ table }) => table === unquoted(qualifier));
  return (columns.length > 0 ? columns : fieldsOf(around.typeOf(qualifier))).map(fieldSuggestion);
}

function valueSuggestions(around: Surroundings, state: ScriptState): Suggestion[] {
  const columns = around.columns();
  const tables = new Set(columns.flatMap(({ table }) => table ?? []));
  return [
    ...around.aliases().map((alias) => named('alias', alias, 'alias')),
    ...columnSuggestions(columns),
    ...Array.from(tables, (table) => named('table', table, 'table')),
    ...functionSuggestions(state),
  ];
}

export function unquoted(name: string): string {
  return name.replaceAll('`', '').toLowerCase();
}

export function nameSuggestions(
  { role, qualifier }: Position,
  around: Surroundings,
  state: ScriptState,
): Suggestion[] {
  switch (role) {
    case 'value':
      return qualifier ? membersOf(qualifier, around) : valueSuggestions(around, state);
    case 'table':
      if (qualifier) return tableSuggestions(unquoted(qualifier), state);
      return [
        ...around.commonTableNames.map((name) => named('table', name, 'WITH table')),
        ...tableSuggestions(state.session.database, state),
        ...databaseSuggestions(state),
      ];
    case 'database':
      return databaseSuggestions(state);
    case 'column':
      return around.targetColumns().map(fieldSuggestion);
    case 'function':
      return functionSuggestions(state).map((found) => ({ ...found, kind: 'value' }));
    case 'nothing':
      return [];
  }
}
