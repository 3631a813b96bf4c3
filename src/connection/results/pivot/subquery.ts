import { quoteName, tokenize } from '../../../engine/language.ts';
import type { Field } from '../../../engine/values.ts';
import { nameReference } from '../../definitions.ts';
import { ownName, sourceNames } from './names.ts';

/* This reads tokens and no syntax tree, since a statement may hold `${variables}` or a cluster's own dialect. */

interface Token {
  readonly word: string;
  readonly start: number;
  readonly end: number;
  /** How many brackets are around it. */
  readonly depth: number;
}

/** A query, ready to stand in the FROM of another. */
export interface Subquery {
  /** Its WITH clause, which Hive takes only at the very start of a statement. May be empty. */
  readonly prefix: string;
  /** Its columns have the names of `sourceNames`. */
  readonly body: string;
}

const AFTER_SELECT_LIST =
  /^(?:from|where|group|having|window|order|sort|cluster|distribute|limit|union|intersect|except|minus)$/;

function tokensOf(text: string): Token[] {
  let depth = 0;
  return tokenize(text).tokens.map(({ image, startOffset: start }) => {
    if (image === ')' || image === ']') depth--;
    const token = { word: image.toLowerCase(), start, end: start + image.length, depth };
    if (image === '(' || image === '[') depth++;
    return token;
  });
}

/** The items of the select list that names the query's columns. */
function selectItems(tokens: readonly Token[]): Token[][] {
  const isFromFirst = tokens[0]!.word === 'from';
  const start = tokens.findIndex(({ word, depth }) => word === 'select' && (!isFromFirst || depth === 0));
  if (start < 0) return [];
  const { depth } = tokens[start]!;
  const items: Token[][] = [[]];
  for (const token of tokens.slice(start + (/^(?:all|distinct)$/.test(tokens[start + 1]!.word) ? 2 : 1))) {
    const item = items.at(-1)!;
    // `a IS DISTINCT FROM b` and `t.sort` end nothing.
    const isKeyword = token.depth === depth && !['distinct', '.', 'as'].includes(item.at(-1)?.word ?? '');
    if (token.depth < depth || (isKeyword && AFTER_SELECT_LIST.test(token.word))) break;
    if (token.depth === depth && token.word === ',') items.push([]);
    else item.push(token);
  }
  return items;
}

/** How many of these columns `*` or `t.*` stands for: those that name a table, up to the first that repeats. */
function starWidth(item: readonly Token[], fields: readonly Field[]): number {
  const tableOf = ({ name }: Field): string => name.slice(0, name.indexOf('.') + 1);
  const end = fields.findIndex(
    (field, at) =>
      tableOf(field) === '' ||
      (item.length > 1 && tableOf(field) !== tableOf(fields[0]!)) ||
      fields.findIndex(({ name }) => name === field.name) < at,
  );
  return end < 0 ? fields.length : end;
}

/** Gives an alias to each column whose name an earlier one has, as in `SELECT * FROM a JOIN b`. */
function withDistinctColumns(text: string, tokens: readonly Token[], fields: readonly Field[]): string {
  const names = sourceNames(fields);
  const isRenamed = (at: number): boolean => names[at] !== ownName(fields[at]!);
  if (!names.some((_, at) => isRenamed(at))) return text;
  const alias = (at: number): string => (isRenamed(at) ? ` AS ${nameReference(names[at]!)}` : '');
  const refusal = new Error('Two columns of the query have the same name. Give one of them another with AS.');
  const items = selectItems(tokens);
  let [written, position, column] = ['', 0, 0];
  for (const [index, item] of items.entries()) {
    const [last, before] = [item.at(-1), item.at(-2)];
    const isStar = last?.word === '*';
    const available = fields.slice(column, fields.length - (items.length - 1 - index));
    const own = available.slice(0, isStar ? starWidth(item, available) : 1);
    if (!last || own.length === 0) throw refusal;
    const first = column;
    column += own.length;
    if (!own.some((_, at) => isRenamed(first + at))) continue;
    if (isStar) {
      const references = own.map((field, at) => {
        const table = field.name.slice(0, field.name.indexOf('.'));
        return `${nameReference(table)}.${nameReference(ownName(field))}${alias(first + at)}`;
      });
      written += text.slice(position, item[0]!.start) + references.join(', ');
    } else {
      const name = own[0]!.name.toLowerCase();
      const hasAlias = before && before.word !== '.' && [name, quoteName(name)].includes(last.word);
      const kept = hasAlias ? item.at(before.word === 'as' ? -3 : -2)! : last;
      written += text.slice(position, kept.end) + alias(first);
    }
    position = last.end;
  }
  if (column !== fields.length) throw refusal;
  return written + text.slice(position);
}

/** Throws if the statement cannot be one. `fields` are the columns of its result. */
export function asSubquery(statement: string, fields: readonly Field[]): Subquery {
  const all = tokensOf(statement);
  const start =
    all[0]?.word === 'with'
      ? all.findIndex(
          ({ word, depth }, at) => depth === 0 && all[at - 1]?.word === ')' && !/^(?:,|as)$/.test(word),
        )
      : 0;
  if (!/^(?:select|from|\()$/.test(all[start]?.word ?? ''))
    throw new Error('Only a SELECT can be part of another query.');
  const text = statement.slice(all[start]!.start, all.at(-1)!.end);
  return {
    prefix: start > 0 ? statement.slice(all[0]!.start, all[start - 1]!.end) : '',
    body: withDistinctColumns(text, tokensOf(text), fields),
  };
}
