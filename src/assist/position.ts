// What the grammar makes of the place where a word is being typed.
import { type IToken, tokenMatcher } from 'chevrotain';
import {
  isWithin,
  KEYWORDS,
  spanOf,
  tokenFor,
  tokenize,
  type Trace,
  type TracedToken,
  traceStatement,
  TYPE_NAMES,
  Word,
} from '../engine/language.ts';

/** What a name would be there. A `column` is one of the table that the statement writes or alters. */
type Role = 'value' | 'table' | 'database' | 'column' | 'function' | 'nothing';

export interface Position {
  readonly role: Role;
  readonly keywords: readonly string[];
  /** What stands before the dot, such as `t` or `t.items[0]`. */
  readonly qualifier?: string;
}

const COLUMN_RULES = new Set([
  'column name list',
  'set clause',
  'partition specification',
  'drop partition specification',
  'analyze statement',
]);

/** Words that the grammar takes, for the sake of old scripts, and that nobody should be offered. */
const OBSCURE = new Set(
  'ANTI MINUS REDUCE DEC NUMERIC REAL REGEXP RECORDREADER RECORDWRITER SCHEMA SCHEMAS'.split(' '),
);

/** These start an operand only in forms that the functions and constants cover better. */
const NOT_OPERANDS = new Set([
  'DATE',
  'TIMESTAMP',
  'TIMESTAMPLOCALTZ',
  'TIMESTAMP WITH LOCAL TIME ZONE',
  'CURRENT_DATE',
  'CURRENT_TIMESTAMP',
  'TRANSFORM',
]);

const [SOME_NAME] = tokenize('x').tokens as [IToken];

/** Where the `a.b[0].` that ends the tokens starts. */
function qualifierStart(tokens: readonly IToken[]): number {
  let start = tokens.length;
  while (tokens[start - 1]?.image === '.') {
    let at = start - 2;
    for (let depth = 0; at >= 0 && (depth > 0 || tokens[at]!.image === ']'); at--) {
      depth += Number(tokens[at]!.image === ']') - Number(tokens[at]!.image === '[');
    }
    if (at < 0 || !tokenMatcher(tokens[at]!, Word)) break;
    start = at;
  }
  return start;
}

/** Puts a placeholder into an unfinished select list, since people write FROM before they fill it in. */
function withListsFilled(tokens: readonly IToken[]): IToken[] {
  return tokens.flatMap((token, i) => {
    const isGap =
      token.tokenType.name === 'FROM' && /^(?:select|distinct|[,.])$/i.test(tokens[i - 1]?.image ?? '');
    const isComparison = /^(?:is|not)$/i.test(tokens[i - 2]?.image ?? '');
    return isGap && !isComparison ? [{ ...SOME_NAME, startOffset: token.startOffset }, token] : [token];
  });
}

/** Parses the tokens or, if they hold a syntax error, only those from the last SELECT on. */
function parsableTail(text: string, tokens: IToken[]): { tokens: IToken[]; trace: Trace } {
  const trace = traceStatement(text, tokens);
  const select = tokens.findLastIndex(({ tokenType }) => tokenType.name === 'SELECT');
  return trace.expected.size > 0 || select <= 0
    ? { tokens, trace }
    : parsableTail(text, tokens.slice(select));
}

function roleOf({ path }: TracedToken, before: readonly IToken[]): Role {
  const lead = before
    .slice(-4)
    .map(({ tokenType }) => tokenType.name)
    .join(' ');
  const isNew = isWithin(path, 'create statement') && !isWithin(path, 'query expression');
  if (path.rule === 'expression' || path.rule === 'function specification') return 'value';
  if (/FUNCTION(?: EXTENDED| IF EXISTS)?$|MACRO(?: IF EXISTS)?$/.test(lead))
    return isNew ? 'nothing' : 'function';
  if (path.rule === 'table name')
    return (isNew && !/(?:LIKE|ON|ON TABLE|REFERENCES)$/.test(lead)) || lead.endsWith('RENAME TO')
      ? 'nothing'
      : 'table';
  if (isNew) return 'nothing';
  if (/(?:USE|(?:DATABASE|SCHEMA)(?: EXTENDED| IF EXISTS)?|(?:TABLES|VIEWS) (?:IN|FROM))$/.test(lead))
    return 'database';
  if (lead.endsWith('USING (')) return 'value';
  return COLUMN_RULES.has(path.rule) || /CHANGE(?: COLUMN)?$/.test(lead) ? 'column' : 'nothing';
}

/** The grammar decides on these by their first word alone, so it never names them whole. */
const PHRASES = [
  ...['INNER', 'CROSS', 'LEFT', 'LEFT OUTER', 'LEFT SEMI', 'LEFT ANTI', 'RIGHT', 'FULL OUTER'].map(
    (type) => `${type} JOIN`,
  ),
  ...['GROUP', 'ORDER', 'SORT', 'DISTRIBUTE', 'PARTITIONED', 'CLUSTERED'].map((verb) => `${verb} BY`),
  'LATERAL VIEW',
  'STORED AS',
  'TIMESTAMP WITH LOCAL TIME ZONE',
].map((phrase) => phrase.split(' '));

/** A phrase is offered whole, in place of its first word. */
function keywordsOf({ expected, phrases }: Trace, role: Role): string[] {
  const whole = phrases
    .map((types) => types.map(({ name }) => name))
    .filter((names) => names.every((name) => KEYWORDS.has(name)));
  whole.push(...PHRASES.filter(([first]) => expected.has(tokenFor(first!))));
  const starts = new Set(whole.map(([first]) => first));
  const single = [...expected]
    .map(({ name }) => name)
    .filter((name) => KEYWORDS.has(name) && (!starts.has(name) || TYPE_NAMES.has(name)));
  return [...new Set([...single, ...whole.map((names) => names.join(' '))])].filter(
    (word) => !OBSCURE.has(word) && !(role === 'value' && NOT_OPERANDS.has(word)),
  );
}

const CALL_CLAUSES: readonly (readonly [functions: RegExp, clauses: readonly string[]])[] = [
  [/^(?:percentile_(?:cont|disc)|(?:dense_|percent_)?rank|cume_dist)$/i, ['WITHIN GROUP']],
  [/^(?:lag|lead|(?:first|last)_value)$/i, ['IGNORE NULLS', 'RESPECT NULLS']],
];

/** The clauses that only some functions take, if the tokens end with a call of one. */
function clausesOfCall(tokens: readonly IToken[]): readonly string[] {
  let depth = 0;
  const open = tokens.findLastIndex(
    ({ image }) => (depth += Number(image === ')') - Number(image === '(')) === 0,
  );
  const called = tokens.at(-1)?.image === ')' ? tokens[open - 1]?.image : undefined;
  return CALL_CLAUSES.find(([functions]) => functions.test(called ?? ''))?.[1] ?? [];
}

/** `before` is the statement up to the start of the word. */
export function positionAfter(before: string): Position {
  const all = tokenize(before).tokens;
  const start = qualifierStart(all);
  const qualifier =
    start < all.length ? before.slice(all[start]!.startOffset, spanOf(all.at(-2)!).end) : undefined;
  const { tokens, trace } = parsableTail(before, withListsFilled(all.slice(0, start)));
  if (trace.expected.size === 0) {
    return {
      role: /^(?:FROM|JOIN)$/.test(tokens.at(-1)?.tokenType.name ?? '') ? 'table' : 'value',
      keywords: [],
      qualifier,
    };
  }
  const name = { ...SOME_NAME, startOffset: before.length };
  const last = traceStatement(before, [...tokens, name]).read.at(-1);
  const role = last?.token === name ? roleOf(last, tokens) : 'nothing';
  // The grammar tells a subquery by the word after the parenthesis, which is still to come.
  const mayOpenQuery =
    tokens.at(-1)?.image === '(' &&
    (role === 'table' || /^(?:IN|[=<>]+)$/.test(tokens.at(-2)?.tokenType.name ?? ''));
  const keywords = qualifier
    ? []
    : [...(mayOpenQuery ? ['SELECT'] : []), ...clausesOfCall(tokens), ...keywordsOf(trace, role)];
  return { role, keywords, qualifier };
}
