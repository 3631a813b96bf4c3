import { HiveError, type Span } from '../../engine/errors.ts';
import {
  COMMAND_START,
  parseStatement,
  splitScript,
  tokenize,
  traceStatement,
  VARIABLE,
} from '../../engine/language.ts';
import type { Edit } from '../problem.ts';
import { layOut } from './layout.ts';
import { wordsOf } from './words.ts';
import { Writer } from './writer.ts';

/** The syntax tree without its positions, or nothing if the text is no statement of the grammar. */
export function shapeOf(statement: string): string | undefined {
  try {
    const tree = parseStatement(statement);
    if (tree.kind === 'unsupported' || COMMAND_START.test(statement)) return undefined;
    return JSON.stringify(tree, (key, value: unknown) => {
      if (key === 'span') return undefined;
      // JSON has no maps, and no infinities for the frames of windows.
      return value instanceof Map ? [...value] : typeof value === 'number' ? String(value) : value;
    });
  } catch (error) {
    if (error instanceof HiveError) return undefined;
    throw error;
  }
}

/** Changes white space and the case of keywords alone. `readable` is the same text with stand-ins for variables. */
export function reflow(statement: string, readable = statement): string {
  const { tokens, comments } = tokenize(readable);
  const asWritten = comments.map((comment) => ({
    ...comment,
    image: statement.slice(comment.startOffset, comment.startOffset + comment.image.length),
  }));
  const writer = new Writer(statement, asWritten);
  layOut(wordsOf(traceStatement(readable, tokens).read, statement), writer);
  return writer.finish();
}

const BEFORE_NUMBER = /\b(?:limit|offset|bucket|out\s+of)\s+$/i;
const AFTER_NUMBER = /^\s+(?:buckets|percent|rows|preceding|following)\b/i;

/** Each variable becomes a name of its own length or, where the grammar wants one, a number. */
function withStandIns(text: string): string {
  return text.replace(VARIABLE, ({ length }, _, at: number) => {
    const isNumber = BEFORE_NUMBER.test(text.slice(0, at)) || AFTER_NUMBER.test(text.slice(at + length));
    return (isNumber ? '1' : 'x').repeat(length);
  });
}

/** What does not parse stays as it is, and so does anything whose syntax tree would change. */
function formatStatement(statement: string): string {
  const readable = withStandIns(statement);
  const shape = shapeOf(readable);
  if (shape === undefined) return statement;
  const formatted = reflow(statement, readable);
  return shapeOf(withStandIns(formatted)) === shape ? formatted : statement;
}

/** What stands between statements is kept, except that each starts a line. */
export function formatScript(script: string, within: Span = { start: 0, end: script.length }): Edit[] {
  const statements = splitScript(script);
  return statements.flatMap(({ text, start, end }, i) => {
    if (end < within.start || start > within.end) return [];
    const gap = script.slice(statements[i - 1]?.end ?? start, start);
    const sharesLine = /^ *; *$/.test(gap);
    const from = sharesLine ? start - gap.length : start;
    const formatted = (sharesLine ? ';\n' : '') + formatStatement(text);
    return formatted === script.slice(from, end) ? [] : [{ start: from, end, text: formatted }];
  });
}
