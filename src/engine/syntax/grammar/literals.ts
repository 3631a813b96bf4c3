import type { IToken } from 'chevrotain';
import { EncodedLiteral, NumberLiteral, spanOf, StringLiteral } from '../lexer.ts';
import { parseError } from '../parse-error.ts';
import type { Input } from '../parser.ts';
import {
  after,
  choice,
  clause,
  flag,
  list,
  node,
  oneOf,
  oneOrMore,
  parenthesized,
  type Production,
  rule,
  sequence,
  token,
} from '../production.ts';
import type { ExpressionNode, NumberNode, StringNode } from '../tree/query.ts';
import type { PropertyList } from '../tree/row-format.ts';

/** `\%` and `\_` keep their backslash, for LIKE. Any other escaped character is itself, so `'\d'` is `d`. */
const ESCAPES = new Map(
  Object.entries({ 0: '\0', b: '\b', n: '\n', r: '\r', t: '\t', Z: '\x1a', '%': '\\%', _: '\\_' }),
);

function unescape(body: string): string {
  return body.replace(
    /\\(?:u([\da-fA-F]{4})|([01][0-7]{2})|([\s\S]))/g,
    (_, hex?: string, octal?: string, other = '') => {
      if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
      return octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES.get(other) ?? other);
    },
  );
}

/** A regular expression needs each backslash twice, since the string takes one away. */
function stringOf(quoted: IToken, input: Input): StringNode {
  const { image } = quoted;
  const [body, span] = [image.slice(1, -1), spanOf(quoted)];
  if (image[0] !== "'" && image[0] !== '"') {
    input.report({ kind: 'curly-quotes', span });
  }
  if (!body.includes('\\')) return { kind: 'string', value: body, span };
  input.report({ kind: 'string-with-escapes', span });
  return { kind: 'string', value: unescape(body), span };
}

const SUFFIXES = {
  y: 'tinyint',
  s: 'smallint',
  l: 'bigint',
  f: 'float',
  d: 'double',
  bd: 'decimal',
} as const;

function numberOf(number: IToken): NumberNode {
  const { image } = number;
  if (image.at(-1)! <= '9') return { kind: 'number', digits: image, span: spanOf(number) };
  const digits = image.replace(/[a-z]+$/i, '');
  const suffix = SUFFIXES[image.slice(digits.length).toLowerCase() as keyof typeof SUFFIXES];
  return { kind: 'number', digits, suffix, span: spanOf(number) };
}

export const stringLiteral = token(StringLiteral).map(stringOf);
export const numberLiteral = token(NumberLiteral).map(numberOf);
export const text = stringLiteral.map(({ value }) => value);

export const wholeNumber = token(NumberLiteral).map((number, input) => {
  if (/^\d+$/.test(number.image)) return Number(number.image);
  throw parseError(
    input.text,
    spanOf(number),
    `cannot recognize input near '${number.image}'`,
    'A whole number belongs here.',
  );
});

/** Hive joins strings that stand side by side, so `'it''s'` is `its`. */
const joinedStrings = oneOrMore(stringLiteral).map((parts, { report }): StringNode => {
  if (parts.length === 1) return parts[0]!;
  const span = { start: parts[0]!.span.start, end: parts.at(-1)!.span.end };
  if (parts[0]!.span.end === parts[1]!.span.start) {
    report({ kind: 'adjacent-strings', span });
  }
  return { kind: 'string', value: parts.map(({ value }) => value).join(''), span };
});

const encodedString = token(EncodedLiteral).map((encoded, input): StringNode => {
  const [charset, digits] = encoded.image.slice(1).split(/\s+0x/i) as [string, string];
  const bytes = Uint8Array.from(digits.match(/../g)!, (pair) => Number.parseInt(pair, 16));
  const span = spanOf(encoded);
  try {
    return { kind: 'string', value: new TextDecoder(charset).decode(bytes), span };
  } catch {
    throw parseError(input.text, span, `unknown character set '${charset}'`, 'UTF-8 is the usual one.');
  }
});

export const datedString = node('string', {
  prefix: oneOf({ DATE: 'date', TIMESTAMP: 'timestamp', TIMESTAMPLOCALTZ: 'timestamplocaltz' }),
  value: text,
}).when((parser) => parser.sees(2, StringLiteral));

export const literal: Production<ExpressionNode> = choice(
  numberLiteral,
  joinedStrings,
  encodedString,
  node('null', 'NULL'),
  node('boolean', { value: oneOf({ TRUE: true, FALSE: false }) }),
);

/** A constant as the metastore keeps it, such as a skewed value. */
export const constantText: Production<string> = rule('constant', () =>
  choice(
    joinedStrings.map(({ value }) => value),
    sequence({ negative: flag('-'), number: numberLiteral }).map(
      ({ negative, number }) => (negative ? '-' : '') + number.digits,
    ),
    after(choice('DATE', 'TIMESTAMP'), text),
    oneOf({ TRUE: 'true', FALSE: 'false' }),
  ),
);

export const properties: Production<PropertyList> = rule('table properties', () =>
  parenthesized(list(sequence({ key: text, value: clause('=', text) }))).map(
    (pairs) => new Map(pairs.map(({ key, value = '' }) => [key, value])),
  ),
);
