import { EOF } from 'chevrotain';
import { Stray, tokenFor } from '../lexer.ts';
import type { Parser } from '../parser.ts';
import {
  after,
  choice,
  clause,
  flag,
  node,
  oneOf,
  oneOrMore,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
  token,
  withDefault,
} from '../production.ts';
import type { Name, QualifiedName } from '../tree/name.ts';
import type { DescribeStatement, ShowStatement } from '../tree/show.ts';
import { stringLiteral, text } from './literals.ts';
import { at } from './lookahead.ts';
import { anyWord, databaseWord, name, nameOf, qualifiedName } from './names.ts';
import { partition } from './storage.ts';
import { hive4Word } from './hive-4-word.ts';

const inWord = choice('IN', 'FROM');
const database = clause(inWord, name);
const patternText = choice(
  text,
  name.map(({ written }) => written),
);
const pattern = optional(after(optional('LIKE'), patternText));

/** `t`, `database.t` or `t IN database`. */
const tableInDatabase = sequence({ table: qualifiedName, database }).map(
  (found): QualifiedName => (found.database ? { ...found.table, database: found.database } : found.table),
);

export const show: Production<ShowStatement> = rule('show statement', () =>
  after(
    'SHOW',
    choice(
      sequence({
        kind: oneOf({ DATABASES: 'show-databases', SCHEMAS: 'show-databases', FUNCTIONS: 'show-functions' }),
        pattern,
      }),
      sequence({
        kind: oneOf({
          TABLES: 'show-tables',
          VIEWS: 'show-views',
          'MATERIALIZED VIEWS': 'show-materialized-views',
        }),
        database,
        pattern,
      }),
      node('show-table-extended', 'TABLE EXTENDED', {
        database,
        pattern: after('LIKE', patternText),
        partition: optional(partition),
      }),
      node('show-extended-tables', hive4Word('EXTENDED', 'show-extended'), 'TABLES', { database, pattern }),
      node('show-columns', optional(hive4Word('SORTED', 'show-sorted')), 'COLUMNS', inWord, {
        table: tableInDatabase,
        pattern,
      }),
      node('show-partitions', 'PARTITIONS', { table: qualifiedName, partition: optional(partition) }),
      node('show-properties', 'TBLPROPERTIES', { table: qualifiedName, key: optional(parenthesized(text)) }),
      node('show-create-table', 'CREATE TABLE', { table: qualifiedName }),
      node('show-create-database', 'CREATE', databaseWord, { name }),
      node('show-indexes', { formatted: flag('FORMATTED') }, choice('INDEX', 'INDEXES'), 'ON', {
        table: tableInDatabase,
      }),
      node('show-conf', 'CONF', { key: text }),
      node('show-locks', 'LOCKS', optional(lockedObject), optional('EXTENDED')),
      sequence({ kind: oneOf({ TRANSACTIONS: 'show-transactions', COMPACTIONS: 'show-compactions' }) }),
    ),
  ),
);

/** No statement ever holds a lock, so which table is asked about makes no difference. */
const lockedObject = sequence(optional(databaseWord), {
  table: qualifiedName,
  partition: optional(partition),
}).map(() => undefined);

const quotedName = stringLiteral.map(
  ({ value, span }): Name => ({ text: value.toLowerCase(), written: value, span }),
);

/** `$elem$`, `$key$` or `$value$`. */
const dollarName = sequence({ open: token(Stray), word: anyWord, close: token(Stray) }).map(
  ({ open, word, close, span }): Name => {
    const written = open.image + word.written + close.image;
    return { text: written.toLowerCase(), written, span };
  },
);

const OPERATORS = '= == <=> <> != < <= > >= + - * / % & | ^ ~ ! ||'.split(' ');

const functionName = choice(
  sequence({ first: anyWord, second: clause('.', anyWord) }).map(
    ({ first, second, span }): Name =>
      second
        ? { text: `${first.text}.${second.text}`, written: `${first.written}.${second.written}`, span }
        : first,
  ),
  quotedName,
  ...OPERATORS.map((symbol) => token(tokenFor(symbol)).map(nameOf)),
);

/** Whether the next word is a keyword, and not a table's name as `schema` is in `DESCRIBE schema`. */
function isKeyword(parser: Parser): boolean {
  return !parser.sees(2, EOF) && !at(2, '.', ';')(parser);
}

export const describe: Production<DescribeStatement> = rule('describe statement', () =>
  after(
    choice('DESCRIBE', 'DESC'),
    choice(
      node('describe-database', databaseWord, { extended: flag('EXTENDED'), name }).when(isKeyword),
      node('describe-function', 'FUNCTION', { extended: flag('EXTENDED'), name: functionName }).when(
        isKeyword,
      ),
      node('describe-table', {
        style: withDefault(oneOf({ EXTENDED: 'extended', FORMATTED: 'formatted' }), 'plain'),
        table: qualifiedName,
        partition: optional(partition),
        column: withDefault(oneOrMore(name, after('.', choice(anyWord, dollarName, quotedName))), []),
      }),
    ),
  ),
);
