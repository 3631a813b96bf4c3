import { tokenMatcher } from 'chevrotain';
import { allColumns, findSetting, qualifiedName, type Table } from '../engine/catalog.ts';
import type { Span } from '../engine/errors.ts';
import { COMMAND_START, spanOf, tokenize, VARIABLE, Word } from '../engine/language.ts';
import { variableValue } from '../engine/running.ts';
import { type Field, typeName } from '../engine/values.ts';
import { unquoted } from './completion/names.ts';
import { describeFunction, describeSetting, type Description, findEntry } from './manual.ts';
import type { Place } from './script-checker.ts';
import { situationAt } from './situation.ts';
import type { Surroundings } from './surroundings.ts';

export interface Hover extends Span {
  readonly description: Description;
}

const MOST_COLUMNS = 40;

function listColumns(columns: readonly Field[]): { code: string } {
  const shown = columns.slice(0, MOST_COLUMNS);
  const width = Math.max(...shown.map(({ name }) => name.length));
  const lines = shown.map(
    ({ name, type, comment }) =>
      `${name.padEnd(width)}  ${typeName(type)}${comment ? `  -- ${comment}` : ''}`,
  );
  if (columns.length > shown.length) lines.push(`-- and ${columns.length - shown.length} more`);
  return { code: lines.join('\n') };
}

function describeTable(table: Table): Description {
  const { kind, temporary, partitionColumns, properties, storage } = table;
  const noun = temporary ? 'temporary table' : table.view ? kind.replace('-', ' ') : `${kind} table`;
  const facts = [
    `${qualifiedName(table)}: ${noun}`,
    ...(partitionColumns.length > 0
      ? [`partitioned by ${partitionColumns.map(({ name }) => name).join(', ')}`]
      : []),
    ...(storage.location && !temporary ? [`in ${storage.location}`] : []),
  ];
  const comment = properties.get('comment');
  return [
    { prose: facts.join(', ') },
    ...(comment ? [{ prose: comment }] : []),
    listColumns(allColumns(table)),
  ];
}

function describeValue(path: string, around: Surroundings): Description | undefined {
  const type = around.typeOf(path);
  const columns = around.columns();
  if (!type) {
    const own = columns.filter(({ table }) => table === unquoted(path));
    return own.length > 0 ? [listColumns(own)] : undefined;
  }
  const table = columns.find(({ name }) => name === unquoted(path))?.table;
  return [{ code: `${table ? `${table}.` : ''}${path}  ${typeName(type)}` }];
}

function describeWord(place: Place, { start, end }: Span): Description | undefined {
  const { text, state } = place;
  const word = text.slice(start, end);
  const { position, around } = situationAt(place, start);
  const { role, qualifier } = position;
  const path = qualifier ? `${qualifier}.${word}` : word;
  if (role === 'table') {
    const isCommon = around.commonTableNames.includes(unquoted(path));
    const table =
      !isCommon && state.metastore.findTable(unquoted(qualifier ?? state.session.database), unquoted(word));
    const columns = isCommon && around.columnsOf(word);
    return table ? describeTable(table) : columns ? [listColumns(columns)] : undefined;
  }
  if (role === 'function' || /^\s*\(/.test(text.slice(end))) {
    const entry = findEntry(path, state);
    return entry?.isCalled ? describeFunction(entry) : undefined;
  }
  if (role === 'value') return describeValue(path, around);
  const column = role === 'column' && around.targetColumns().find(({ name }) => name === unquoted(word));
  return column ? [listColumns([column])] : undefined;
}

function matchAt({ text, cursor }: Place, pattern: RegExp): (Span & { readonly match: string }) | undefined {
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({
    match,
    start: index,
    end: index + match.length,
  })).find(({ start, end }) => start <= cursor && cursor < end);
}

/** Its span is in the statement. */
export function hover(place: Place): Hover | undefined {
  const { text, cursor, state } = place;
  const variable = matchAt(place, VARIABLE);
  if (variable) {
    const value = variableValue(variable.match.slice(2, -1), state.session);
    return {
      start: variable.start,
      end: variable.end,
      description: [value === undefined ? { prose: 'It has no value here.' } : { code: value }],
    };
  }
  if (COMMAND_START.test(text)) {
    const key = matchAt(place, /[\w.]+/g);
    const definition = key && findSetting(key.match);
    return definition && { start: key.start, end: key.end, description: describeSetting(definition, state) };
  }
  const token = tokenize(text).tokens.find((each) => each.startOffset <= cursor && cursor < spanOf(each).end);
  const description = token && tokenMatcher(token, Word) && describeWord(place, spanOf(token));
  return description ? { ...spanOf(token), description } : undefined;
}
