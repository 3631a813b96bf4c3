import type { IToken } from 'chevrotain';
import { spanOf } from '../../engine/language.ts';

export interface Word {
  readonly text: string;
  /** Where it was in the statement. */
  readonly start: number;
  readonly end: number;
  /** No space stands before it. */
  readonly isAttached: boolean;
}

const INDENT = '  ';

/** Sets words in lines. Each comment stays between the same two words, and on a line of its own if it had one. */
export class Writer {
  readonly #source: string;
  readonly #comments: IToken[];
  readonly #lines = [''];
  #depth = 0;
  #mustBreak = false;
  #lastEnd = 0;

  constructor(source: string, comments: readonly IToken[]) {
    this.#source = source;
    this.#comments = comments.toReversed();
  }

  /** Where the next word would start. */
  get column(): number {
    return this.#mustBreak ? this.#depth * INDENT.length : this.#lines.at(-1)!.length;
  }

  /** Whether a comment that ends its line comes between the two offsets. */
  hasLineComment(start: number, end: number): boolean {
    return this.#comments.some(
      ({ startOffset, image }) => start < startOffset && startOffset < end && image.startsWith('--'),
    );
  }

  breakLine(depth: number): void {
    this.#depth = depth;
    this.#mustBreak = this.#lines.at(-1) !== '';
  }

  write({ text, start, end, isAttached }: Word): void {
    const followsComment = this.#writeCommentsBefore(start);
    this.#append(text, isAttached && !followsComment);
    this.#lastEnd = end;
  }

  finish(): string {
    this.breakLine(0);
    this.#writeCommentsBefore(Infinity);
    return this.#lines.join('\n');
  }

  #writeCommentsBefore(offset: number): boolean {
    const count = this.#comments.length;
    while ((this.#comments.at(-1)?.startOffset ?? Infinity) < offset) {
      const comment = this.#comments.pop()!;
      const { start, end } = spanOf(comment);
      const hadOwnLine = this.#source.slice(this.#lastEnd, start).includes('\n');
      const wasToBreak = this.#mustBreak;
      this.#mustBreak = hadOwnLine;
      this.#append(comment.image.trimEnd(), false);
      this.#mustBreak = wasToBreak || hadOwnLine || comment.image.startsWith('--');
      this.#lastEnd = end;
    }
    return this.#comments.length < count;
  }

  #append(text: string, isAttached: boolean): void {
    if (this.#mustBreak) this.#lines.push(INDENT.repeat(this.#depth) + text);
    else this.#lines[this.#lines.length - 1] += isAttached || this.#lines.at(-1) === '' ? text : ` ${text}`;
    this.#mustBreak = false;
  }
}
