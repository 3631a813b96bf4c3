import { Identifier, NumberLiteral, QuotedName, StringLiteral, tokenFor } from '../lexer.ts';
import { parseError } from '../parse-error.ts';
import type { Input, Parser } from '../parser.ts';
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
import type { BooleanNode, CallNode, ExpressionNode } from '../tree/query.ts';
import { datedString, literal, numberLiteral, stringLiteral } from './literals.ts';
import { at, opensQuery, startsCall, startsTableStar } from './lookahead.ts';
import { anyWord, checkedNameOf, name, nameOf } from './names.ts';
import { nestedExpression, nestedQuery, nestedWindow } from './nested.ts';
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

/** Hive 4's IGNORE NULLS is the second argument that `first_value` and `last_value` have always had. */
function withNullTreatment(plain: CallNode, skipsNulls: BooleanNode, { text, report }: Input): CallNode {
  const { span, value } = skipsNulls;
  if (value && !/^(first|last)_value$/.test(plain.name.text)) {
    const explanation = 'Skep takes IGNORE NULLS only with first_value and last_value.';
    throw parseError(text, span, `cannot ignore NULLs in '${plain.name.written}'`, explanation);
  }
  report({
    kind: 'not-in-hive-3',
    feature: value ? 'ignore-nulls' : 'respect-nulls',
    name: plain.name.text,
    span,
  });
  return value ? { ...plain, args: [...plain.args, skipsNulls] } : plain;
}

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
    { nullsAfter: nullTreatment, over: clause('OVER', nestedWindow) },
  ).map(({ first, second, unit, nullsInside, nullsAfter, ...rest }, input) => {
    const suffix = second ? `.${second.written}` : unit ? `_${singular(unit)}` : '';
    const written = first.written + suffix;
    const span = { start: first.span.start, end: (second ?? first).span.end };
    const plain: CallNode = { kind: 'call', name: { text: written.toLowerCase(), written, span }, ...rest };
    const nulls = nullsInside ?? nullsAfter;
    return nulls ? withNullTreatment(plain, nulls, input) : plain;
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
    node('cast', 'CAST (', { operand: nestedExpression }, 'AS', { type }, ')'),
    extract.when(at(4, 'FROM')),
    node('exists', { query: after('EXISTS', parenthesized(nestedQuery)) }),
    node('scalar-subquery', { query: parenthesized(nestedQuery) }).when(opensQuery),
    longRun.when(opensLongRun),
    inParentheses,
    call.when(startsCall),
    column,
  ),
);
