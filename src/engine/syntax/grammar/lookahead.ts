// The decisions that one token cannot make.
import { EOF } from 'chevrotain';
import { Identifier, tokenFor } from '../lexer.ts';
import type { Parser } from '../parser.ts';

type Test = (parser: Parser) => boolean;

function wordAt(parser: Parser, distance: number): string {
  return parser.peek(distance).tokenType.name;
}

/** The token `distance` ahead is one of these keywords or symbols. */
export function at(distance: number, ...spellings: string[]): Test {
  const types = spellings.map(tokenFor);
  return (parser) => types.includes(parser.peek(distance).tokenType);
}

/** `f(` or `database.f(`. */
export function startsCall(parser: Parser): boolean {
  const second = wordAt(parser, 2);
  return second === '(' || (second === '.' && parser.sees(3, Identifier) && wordAt(parser, 4) === '(');
}

/** `t.*` or `database.t.*`. */
export function startsTableStar(parser: Parser): boolean {
  if (wordAt(parser, 2) !== '.') return false;
  return wordAt(parser, 3) === '*' || (wordAt(parser, 4) === '.' && wordAt(parser, 5) === '*');
}

const CONTINUES_QUERY = new Set([')', 'UNION', 'INTERSECT', 'EXCEPT', 'MINUS', 'ORDER', 'SORT', 'LIMIT']);

/** The parenthesis ahead holds a query, as `((SELECT 1) UNION ...)` does and `((SELECT 1) + 2)` does not. */
export function opensQuery(parser: Parser): boolean {
  let distance = 1;
  while (wordAt(parser, distance) === '(') distance++;
  const first = wordAt(parser, distance);
  const isQuery = first === 'SELECT' || first === 'WITH' || first === 'FROM';
  if (!isQuery && !(first === 'VALUES' && wordAt(parser, distance + 1) === '(')) return false;

  let leading = distance - 1;
  for (let depth = leading; leading > 1 && !parser.sees(distance, EOF); distance++) {
    const word = wordAt(parser, distance);
    if (word === '(') depth++;
    else if (word === ')' && --depth < leading) {
      if (!CONTINUES_QUERY.has(wordAt(parser, distance + 1))) return false;
      leading = depth;
    }
  }
  return true;
}

/** The parenthesis ahead holds sort keys with their directions, as in `SORT BY (a DESC, b)`. */
export function opensOrderItems(parser: Parser): boolean {
  if (wordAt(parser, 1) !== '(' || opensQuery(parser)) return false;
  for (let distance = 2, depth = 1; depth > 0 && !parser.sees(distance, EOF); distance++) {
    const word = wordAt(parser, distance);
    if (word === '(') depth++;
    else if (word === ')') depth--;
    else if (depth === 1 && /^(ASC|DESC|NULLS)$/.test(word) && followsValue(parser, distance)) return true;
  }
  return false;
}

/** Whether the token `distance` ahead follows a value, so that a word there cannot be a column's name. */
function followsValue(parser: Parser, distance: number): boolean {
  return /[\w`'")\]]$/.test(parser.peek(distance - 1).image);
}

/** A statement that starts with WITH or FROM may turn out to be an insert. */
export function leadsToInsert(parser: Parser): boolean {
  for (let distance = 1; !parser.sees(distance, EOF); distance++) {
    if (wordAt(parser, distance) === 'INSERT' && wordAt(parser, distance - 1) !== '.') return true;
  }
  return false;
}

const MODIFIERS = new Set(['OR', 'REPLACE', 'TEMPORARY']);

function pastModifiers(parser: Parser): number {
  let distance = 1;
  while (MODIFIERS.has(wordAt(parser, distance))) distance++;
  return distance;
}

/** A test that `word` is the next after CREATE and its modifiers. */
export function creates(word: string): Test {
  return (parser) => wordAt(parser, pastModifiers(parser)) === word;
}

/** Whether `FUNCTION f AS` lies ahead: a Java function, since one in JavaScript has its parameters before AS. */
export function namesJavaClass(parser: Parser): boolean {
  const afterName = pastModifiers(parser) + 2;
  return wordAt(parser, afterName + (wordAt(parser, afterName) === '.' ? 2 : 0)) !== '(';
}

/** `WITHIN GROUP (`, and not the alias `within` before GROUP BY. */
export function startsWithinGroup(parser: Parser): boolean {
  return wordAt(parser, 2) === 'GROUP' && wordAt(parser, 3) === '(';
}

/** `TRIM(` with a FROM of its own before the closing parenthesis. */
export function startsSqlTrim(parser: Parser): boolean {
  if (wordAt(parser, 2) !== '(' || parser.peek(1).image.toUpperCase() !== 'TRIM') return false;
  for (let distance = 3, depth = 1; depth > 0 && !parser.sees(distance, EOF); distance++) {
    const word = wordAt(parser, distance);
    if (word === '(') depth++;
    else if (word === ')') depth--;
    else if (depth === 1 && word === 'FROM') return wordAt(parser, distance - 1) !== 'DISTINCT';
  }
  return false;
}
