import { parseCommand } from './command.ts';
import type { SyntaxFact } from './facts.ts';
import { wholeExpression, wholeQuery, wholeStatement } from './grammar/roots.ts';
import { tokenize } from './lexer.ts';
import { MAX_STATEMENT_LENGTH, MAX_TREE_DEPTH } from './limits.ts';
import { depthError, lengthError } from './parse-error.ts';
import { Parser } from './parser.ts';
import type { Production } from './production.ts';
import { blankPrompts, findStart } from './script.ts';
import type { ExpressionNode } from './tree/query.ts';
import type { Statement } from './tree/statement.ts';

const parsers = new Map<Production<unknown>, Parser<unknown>>();

function parserFor<T>(root: Production<T>): Parser<T> {
  if (!parsers.has(root)) parsers.set(root, new Parser(root));
  return parsers.get(root) as Parser<T>;
}

/** Later stages walk the tree by recursion, so a tree too deep for them is refused here. */
function isDeeperThan(levels: number, part: unknown): boolean {
  if (typeof part !== 'object') return false;
  if (Array.isArray(part)) return part.some((item) => isDeeperThan(levels, item));
  const fields = part as Record<string, unknown>;
  const left = fields.kind ? levels - 1 : levels;
  for (const key in fields) if (key !== 'span' && (left < 0 || isDeeperThan(left, fields[key]))) return true;
  return false;
}

function parseWith<T>(root: Production<T>, text: string, report: (fact: SyntaxFact) => void): T {
  const { tokens, comments } = tokenize(text);
  const result = parserFor(root).parse({ text, tokens, comments, report });
  if (tokens.length > MAX_TREE_DEPTH && isDeeperThan(MAX_TREE_DEPTH, result)) throw depthError();
  return result;
}

/**
 * Reads one statement, with or without its `;`, and as pasted. Spans are offsets into `text`.
 * If it parses, `report` hears of each thing that Hive 3.1 may refuse or misread.
 */
export function parseStatement(text: string, report?: (fact: SyntaxFact) => void): Statement {
  if (text.length > MAX_STATEMENT_LENGTH) throw lengthError(text.length);
  const { start, prompted } = findStart(text, 0);
  const body = prompted ? blankPrompts(text.slice(start)) : text.slice(start);
  const clean = text.slice(0, start).replace(/[^\n]/g, ' ') + body;
  const command = parseCommand(clean, start);
  if (command) return command;

  // Building a parser is most of a first statement's time, and a SELECT needs only half of the grammar.
  const root = /^select\b/i.test(body) ? wholeQuery : wholeStatement;
  const facts: SyntaxFact[] = [];
  const statement = parseWith(root, clean, (fact) => facts.push(fact));
  for (const fact of facts) report?.(fact);
  return statement;
}

/** Reads an expression that the metastore keeps as text, such as a column's default. */
export function parseExpression(text: string): ExpressionNode {
  return parseWith(wholeExpression, text, () => {});
}
