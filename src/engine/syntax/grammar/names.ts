import type { IToken } from 'chevrotain';
import { RESERVED_IN_HIVE_3 } from '../keywords.ts';
import { Alias, Identifier, QuotedName, spanOf, Word } from '../lexer.ts';
import type { Input, Parser } from '../parser.ts';
import {
  after,
  choice,
  clause,
  flag,
  list,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
  token,
} from '../production.ts';
import type { Name, QualifiedName } from '../tree/name.ts';
import { at } from './lookahead.ts';

export function nameOf(word: IToken): Name {
  const written = word.tokenType === QuotedName ? word.image.slice(1, -1).replaceAll('``', '`') : word.image;
  return { text: written.toLowerCase(), written, span: spanOf(word) };
}

/** The name of a column, table or alias, reported where Hive 3.1 wants backticks. */
export function checkedNameOf(word: IToken, { report }: Input): Name {
  const found = nameOf(word);
  if (RESERVED_IN_HIVE_3.has(word.image.toUpperCase())) {
    report({ kind: 'reserved-word', span: found.span });
  }
  return found;
}

export const name = token(Identifier).map(checkedNameOf);

/** Where nothing but a name can stand, a reserved word is one too. */
export const anyWord = token(Word).map(nameOf);

export const nameList = rule('column name list', () => parenthesized(list(name)));

const seesAs = at(1, 'AS');
const [seesPartition, precedesBy] = [at(1, 'PARTITION'), at(2, 'BY')];
const mayStartClause = at(1, 'ANTI', 'CLUSTER', 'DISTRIBUTE', 'LIMIT', 'QUALIFY', 'SORT');
const endsAlias = at(2, ',', ')', 'FROM', 'ON', 'WHERE', 'GROUP', 'ORDER');

/** Hive 3.1 does not reserve SORT and its like, so they are an alias where no clause can follow. */
export function startsAlias(parser: Parser): boolean {
  if (parser.sees(1, Alias)) return !(seesPartition(parser) && precedesBy(parser));
  return seesAs(parser) || (mayStartClause(parser) && endsAlias(parser));
}

export const alias = choice(after('AS', name), name);

export const qualifiedName: Production<QualifiedName> = rule('table name', () =>
  sequence({ first: name, second: clause('.', anyWord) }).map(({ first, second, span }) => {
    if (second) return { database: first, name: second, span };
    // Hive also reads `database.table` inside one pair of backticks.
    const dot = first.written.indexOf('.');
    if (dot < 0) return { name: first, span };
    const part = (written: string): Name => ({ text: written.toLowerCase(), written, span });
    return { database: part(first.written.slice(0, dot)), name: part(first.written.slice(dot + 1)), span };
  }),
);

export const optionalAlias = optional(alias.when(startsAlias));
export const ifExists = flag('IF EXISTS');
export const ifNotExists = flag('IF NOT EXISTS');
export const databaseWord = choice('DATABASE', 'SCHEMA');
