import { fromMarkdown } from 'mdast-util-from-markdown';
import { mistake } from './mistake.ts';

/** HTML's comment, and the unused link definition that serves as one: `[//]: # (text)`. */
const COMMENT_START = /<!--|^ {0,3}\[[^\]\n]*\]: *(?:#|<>)[ \t]+\S.*/gm;

interface MarkdownNode {
  readonly type: string;
  readonly position?: { readonly start: { offset?: number }; readonly end: { offset?: number } };
  readonly children?: readonly MarkdownNode[];
}

/** A comment is the author's own note, which students must not find in the built file. In code, it is text. */
export function withoutComments(markdown: string): string {
  let text = markdown;
  // The text is parsed again after each comment, which may have held a fence or a backtick.
  for (let found = firstComment(text); found; found = firstComment(text)) {
    const isHtml = found[0] === '<!--';
    const close = isHtml ? text.indexOf('-->', found.index + 2) : undefined;
    if (close === -1) throw mistake('lab.md', 'a comment is not closed', 'End it with -->.');
    const before = text.slice(0, found.index);
    const after = text.slice(close === undefined ? found.index + found[0].length : close + 3);
    text = before + (/(^|\n)$/.test(before) ? after.replace(/^[ \t]+/, '') : after);
  }
  return text;
}

function firstComment(markdown: string): RegExpExecArray | undefined {
  const starts = [...markdown.matchAll(COMMENT_START)];
  if (starts.length === 0) return undefined;
  const tree = fromMarkdown(markdown);
  return starts.find(({ index }) => !isInCode(tree, index, markdown));
}

/** Indented text does not count as code here: authors indent their comments. */
function isInCode(
  { type, position, children = [] }: MarkdownNode,
  offset: number,
  markdown: string,
): boolean {
  const [start, end] = [position!.start.offset!, position!.end.offset!];
  if (offset < start || offset >= end) return false;
  if (type === 'code') return /^(```|~~~)/.test(markdown.slice(start, end));
  return type === 'inlineCode' || children.some((child) => isInCode(child, offset, markdown));
}
