import { EOF, type IToken, type TokenType, tokenMatcher } from 'chevrotain';
import { describePosition, type Fix, HiveError, type Span } from '../types/error.ts';
import { explainMismatch } from './explain-mismatch.ts';
import { spanOf, Stray } from './lexer.ts';
import { MAX_NESTING, MAX_STATEMENT_LENGTH, MAX_TREE_DEPTH } from './limits.ts';

/** A token that did not fit, what would have, and the rule that wanted it. */
export interface Mismatch {
  readonly token: IToken;
  readonly expected: readonly TokenType[];
  readonly rule?: string;
}

export function parseError(
  text: string,
  span: Span,
  message: string,
  explanation: string,
  fix?: Fix,
): HiveError {
  const position = describePosition(text, span.start).toLowerCase();
  return new HiveError(`FAILED: ParseException ${position} ${message}`, { span, explanation, fix });
}

/** The rules inside an expression go by one name in Hive's messages. */
const PLACES = new Map([
  ['statement', ''],
  ['input text', ''],
  ...['expression', 'list item', 'value'].map((rule) => [rule, ' in expression specification'] as const),
]);

function headline({ token, expected, rule }: Mismatch, tokens: readonly IToken[], at: number): string {
  const quoted = (offset: number): string => `'${tokens[at + offset]?.image.slice(0, 100) ?? '<EOF>'}'`;
  const place = rule === undefined ? '' : (PLACES.get(rule) ?? ` in ${rule}`);
  if (tokenMatcher(token, Stray)) return `character ${quoted(0)} not supported here`;
  if (expected.includes(EOF)) return `missing EOF at ${quoted(0)} near ${quoted(-1)}`;
  if (new Set(expected).size > 1)
    return `cannot recognize input near ${quoted(0)} ${quoted(1)} ${quoted(2)}${place}`;

  return `mismatched input ${quoted(0)} expecting ${expected[0]!.name} near ${quoted(-1)}${place}`;
}

export function mismatchError(
  mismatch: Mismatch,
  { text, tokens }: { text: string; tokens: readonly IToken[] },
): HiveError {
  const atEnd = mismatch.token.tokenType === EOF;
  const at = atEnd ? tokens.length : tokens.indexOf(mismatch.token);
  const last = tokens.length > 0 ? spanOf(tokens.at(-1)!) : { start: 0, end: 0 };
  const { explanation, fix, span } = explainMismatch({
    text,
    tokens,
    at,
    expected: mismatch.expected,
    rule: mismatch.rule,
  });
  const position = describePosition(text, atEnd ? last.end : mismatch.token.startOffset).toLowerCase();
  return new HiveError(`FAILED: ParseException ${position} ${headline(mismatch, tokens, at)}`, {
    span: span ?? (atEnd ? last : spanOf(mismatch.token)),
    explanation,
    fix,
  });
}

export function nestingError(text: string, span: Span): HiveError {
  const explanation = `Parentheses, calls, subqueries and types may nest ${MAX_NESTING} deep. Move some steps into a WITH clause or a view.`;
  return parseError(text, span, 'the statement is nested too deeply', explanation);
}

export function depthError(): HiveError {
  return new HiveError('FAILED: ParseException the statement is nested too deeply', {
    explanation: `A chain of operators or joins may be about ${MAX_TREE_DEPTH} long. AND, OR, + and UNION may go on much longer.`,
  });
}

export function lengthError(length: number): HiveError {
  return new HiveError('FAILED: ParseException the statement is too long', {
    explanation: `It has ${length} characters and the limit is ${MAX_STATEMENT_LENGTH}. Put this much data in a file, and LOAD it.`,
  });
}
