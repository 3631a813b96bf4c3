import { Identifier, NumberLiteral, QuotedName, StringLiteral, tokenFor } from '../lexer.ts';
import type { Parser } from '../parser.ts';
import {
  after,
  choice,
  clause,
  list,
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
import type { Name } from '../tree/name.ts';
import type { CallNode, ExpressionNode } from '../tree/query.ts';
import { castWithFormat, withNullTreatment, withinGroup } from './call-clauses.ts';
import { datedString, literal, numberLiteral, stringLiteral } from './literals.ts';
import {
  at,
  opensQuery,
  startsCall,
  startsSqlTrim,
  startsTableStar,
  startsWithinGroup,
} from './lookahead.ts';
import { anyWord, checkedNameOf, name, nameOf } from './names.ts';
import { nestedExpression, nestedOrder, nestedQuery, nestedWindow } from './nested.ts';
import { inParentheses, longRun, opensLongRun } from './parentheses.ts';
import { callOf } from './precedence.ts';
import { type } from './types.ts';

const UNITS = {
  'YEAR TO MONTH': 'year to month',
  'DAY TO SECOND': 'day to second',
  YEAR: 'year',
  YEARS: 'year',
  MONTH: 'month',
  MONTHS: 'month',
  DAY: 'day',
  DAYS: 'day',
  HOUR: 'hour',
  HOURS: 'hour',
  MINUTE: 'minute',
  MINUTES: 'minute',
  SECOND: 'second',
  SECONDS: 'second',
} as const;

const UNIT_WORDS = Object.keys(UNITS).filter((unit) => !unit.includes(' '));
const [unitIsSecond, unitIsFourth, opens] = [at(2, ...UNIT_WORDS), at(4, ...UNIT_WORDS), at(1, '(')];

/** A constant needs no INTERVAL before it, so in Hive `SELECT 1 day` and `SELECT (1) day` give no alias. */
function startsInterval(parser: Parser): boolean {
  const constantIsSecond = parser.sees(2, StringLiteral) || parser.sees(2, NumberLiteral);
  if (parser.sees(1, Identifier)) return constantIsSecond || parser.sees(2, tokenFor('('));
  return opens(parser)
    ? constantIsSecond && parser.sees(3, tokenFor(')')) && unitIsFourth(parser)
    : unitIsSecond(parser);
}

const interval: Production<ExpressionNode> = rule('interval', () =>
  node('interval', optional('INTERVAL'), {
    amount: choice(numberLiteral, stringLiteral, parenthesized(nestedExpression)),
    unit: oneOf(UNITS),
  }),
);

const caseExpression: Production<ExpressionNode> = rule('case expression', () =>
  node(
    'case',
    'CASE',
    {
      operand: optional(nestedExpression),
      branches: oneOrMore(sequence('WHEN', { when: nestedExpression }, 'THEN', { result: nestedExpression })),
      otherwise: clause('ELSE', nestedExpression),
    },
    'END',
  ),
);

/** An expression, or the `*` that a select item or an argument may be. */
export const selection: Production<ExpressionNode> = rule('selection target', () =>
  choice(
    node('star', '*'),
    node(
      'star',
      optional(
        sequence({ database: name }, '.')
          .when(at(4, '.'))
          .map(() => undefined),
      ),
      { table: name },
      '. *',
    ).when(startsTableStar),
    nestedExpression,
  ),
);

const nullTreatment = optional(
  node('boolean', { value: oneOf({ 'IGNORE NULLS': true, 'RESPECT NULLS': false }) }).when(at(2, 'NULLS')),
);

const groupOrder = optional(
  sequence('WITHIN GROUP ( ORDER BY', { keys: nestedOrder }, ')').when(startsWithinGroup),
);

/** `DAYS` is `day`. */
function singular(unit: Name): string {
  return unit.text.replace(/s$/, '');
}

export const call: Production<CallNode> = rule('function specification', () =>
  sequence(
    { first: token(Identifier).map(nameOf), second: clause('.', anyWord) },
    '(',
    { distinct: optional(oneOf({ DISTINCT: true, ALL: false })), args: withDefault(list(selection), []) },
    { unit: clause('TO', anyWord), nullsInside: nullTreatment },
    ')',
    { nullsAfter: nullTreatment, order: groupOrder, over: clause('OVER', nestedWindow) },
  ).map(({ first, second, unit, nullsInside, nullsAfter, order, ...rest }, input) => {
    const suffix = second ? `.${second.written}` : unit ? `_${singular(unit)}` : '';
    const written = first.written + suffix;
    const span = { start: first.span.start, end: (second ?? first).span.end };
    const plain: CallNode = { kind: 'call', name: { text: written.toLowerCase(), written, span }, ...rest };
    const nulls = nullsInside ?? nullsAfter;
    const treated = nulls ? withNullTreatment(plain, nulls, input) : plain;
    return order ? withinGroup(treated, order, input) : treated;
  }),
);

/** The units of EXTRACT whose function has another name. */
const EXTRACTORS = new Map([
  ['week', 'weekofyear'],
  ['dow', 'dayofweek'],
]);

const extract: Production<ExpressionNode> = rule('extract expression', () =>
  sequence('EXTRACT (', { unit: anyWord }, 'FROM', { from: nestedExpression }, ')').map(
    ({ unit, from, span }) =>
      callOf({ name: EXTRACTORS.get(singular(unit)) ?? singular(unit), span: unit.span }, [from], span),
  ),
);

const cast: Production<ExpressionNode> = node(
  'cast',
  'CAST (',
  { operand: nestedExpression },
  'AS',
  { type, format: clause('FORMAT', stringLiteral) },
  ')',
).map(({ format, ...plain }, input) => (format ? castWithFormat(plain, format, input) : plain));

/** `TRIM(LEADING '0' FROM code)` is `ltrim(code, '0')`. */
const sqlTrim: Production<ExpressionNode> = rule('trim function', () =>
  sequence(
    { word: token(Identifier).map(nameOf) },
    '(',
    {
      side: optional(oneOf({ LEADING: 'ltrim', TRAILING: 'rtrim', BOTH: 'trim' })),
      characters: optional(nestedExpression),
    },
    'FROM',
    { from: nestedExpression },
    ')',
  ).map(({ word, side = 'trim', characters, from, span }, { report }) => {
    report({ kind: 'not-in-hive-3', feature: 'trim-from', span });
    return callOf({ name: side, span: word.span }, characters ? [from, characters] : [from], span);
  }),
);

const column = token(Identifier).map((word, input): ExpressionNode => {
  const found = checkedNameOf(word, input);
  return { kind: 'column', name: found, quoted: word.tokenType === QuotedName, span: found.span };
});

const currentTime = sequence(
  { name: oneOf({ CURRENT_DATE: 'current_date', CURRENT_TIMESTAMP: 'current_timestamp' }) },
  optional('( )'),
).map((clock) => callOf(clock, [], clock.span));

export const primary: Production<ExpressionNode> = rule('expression', () =>
  choice(
    interval.when(startsInterval),
    literal,
    datedString,
    caseExpression,
    currentTime.when(at(1, 'CURRENT_DATE', 'CURRENT_TIMESTAMP')),
    cast,
    sqlTrim.when(startsSqlTrim),
    extract.when(at(4, 'FROM')),
    node('exists', { query: after('EXISTS', parenthesized(nestedQuery)) }),
    node('scalar-subquery', { query: parenthesized(nestedQuery) }).when(opensQuery),
    longRun.when(opensLongRun),
    inParentheses,
    call.when(startsCall),
    column,
  ),
);
