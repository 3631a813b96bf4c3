import type { Note } from '../types/error.ts';
import { parseCommand } from './command.ts';
import { expression } from './grammar/expression.ts';
import { wholeStatement } from './grammar/statement.ts';
import { tokenize } from './lexer.ts';
import { MAX_STATEMENT_LENGTH, MAX_TREE_DEPTH } from './limits.ts';
import { depthError, lengthError } from './parse-error.ts';
import { Parser } from './parser.ts';
import { blankPrompts, findStart } from './script.ts';
import type { ExpressionNode } from './tree/expression.ts';
import type { Statement } from './tree/statement.ts';

let statementParser: Parser<Statement> | undefined;
let expressionParser: Parser<ExpressionNode> | undefined;

/** Later stages walk the tree by recursion, so a tree too deep for them is refused here. */
function isDeeperThan(levels: number, part: object): boolean {
  const left = 'kind' in part ? levels - 1 : levels;
  if (left < 0) return true;
  for (const child of Array.isArray(part) ? part : Object.values(part)) {
    if (typeof child === 'object' && !('start' in child) && isDeeperThan(left, child)) return true;
  }
  return false;
}

function parseWith<T extends object>(parser: Parser<T>, text: string, note: (note: Note) => void): T {
  const { tokens, comments } = tokenize(text);
  const result = parser.parse({ text, tokens, comments, note });
  if (tokens.length > MAX_TREE_DEPTH && isDeeperThan(MAX_TREE_DEPTH, result)) throw depthError();
  return result;
}

/**
 * Reads one statement, with or without its `;`, and as pasted. Spans are offsets into `text`.
 * `note` hears once of each thing that Skep accepts and Hive 3.1 would refuse or misread.
 */
export function parseStatement(text: string, note?: (note: Note) => void): Statement {
  if (text.length > MAX_STATEMENT_LENGTH) throw lengthError(text.length);
  const { start, prompted } = findStart(text, 0);
  const clean =
    text.slice(0, start).replace(/[^\n]/g, ' ') +
    (prompted ? blankPrompts(text.slice(start)) : text.slice(start));
  const command = parseCommand(clean, start);
  if (command) return command;

  const notes = new Map<string, Note>();
  const statement = parseWith((statementParser ??= new Parser(wholeStatement)), clean, (found) => {
    if (!notes.has(found.message)) notes.set(found.message, found);
  });
  for (const found of notes.values()) note?.(found);
  return statement;
}

/** Reads an expression that the metastore keeps as text, such as a column's default. */
export function parseExpression(text: string): ExpressionNode {
  return parseWith((expressionParser ??= new Parser(expression)), text, () => {});
}
