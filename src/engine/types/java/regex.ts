import { executionError } from '../error.ts';
import { memoized } from '../memoized.ts';
import { MAX_SPLIT_PIECES, tooManyPieces } from '../too-large.ts';
import { type Translation, translatePattern } from './translate-regex.ts';

export interface JavaPattern extends Translation {
  /** Finds the first match anywhere. */
  readonly first: RegExp;
  /** Finds each match in turn. Set its `lastIndex` before use. */
  readonly every: RegExp;
  /** Matches only the whole text. */
  readonly whole: RegExp;
}

/** Compiles a pattern of `java.util.regex`. Java's group `n` is `match[groups[n]]`. */
export const javaPattern = memoized((pattern): JavaPattern => {
  try {
    const translation = translatePattern(pattern);
    const { source, flags } = translation;
    const whole = new RegExp(`^(?:${source})$`, flags);
    return {
      ...translation,
      whole,
      first: new RegExp(source, flags),
      every: new RegExp(source, `${flags}g`),
    };
  } catch (error) {
    throw executionError(
      `java.util.regex.PatternSyntaxException: ${(error as Error).message.split(': ').at(-1)}`,
      {
        explanation: `${pattern} is not a regular expression. To match one of \\ . * + ? ( ) [ { | ^ $ itself, write two backslashes before it.`,
      },
    );
  }
});

function limited(pieces: string[]): string[] {
  if (pieces.length > MAX_SPLIT_PIECES) throw tooManyPieces();
  return pieces;
}

/** The one text that a pattern matches, if it is plainly that. */
export function literalOf(pattern: string): string | false {
  return /^(?:[^\\.*+?()[{|^$]|\\[^a-zA-Z\d])+$/.test(pattern) && pattern.replace(/\\(.)/gs, '$1');
}

/** Splits as Java does with a negative limit, which keeps empty pieces at the end. It may stop at `enough` pieces. */
export const splitterFor = memoized((pattern): ((text: string, enough?: number) => string[]) => {
  const literal = literalOf(pattern);
  if (literal)
    return (text, enough = Infinity) =>
      limited(text.split(literal, Math.max(0, Math.min(enough, MAX_SPLIT_PIECES + 1))));
  const { every } = javaPattern(pattern);
  return (text) => {
    const pieces: string[] = [];
    let start = 0;
    every.lastIndex = 0;
    for (let match = every.exec(text); match; match = every.exec(text)) {
      if (every.lastIndex > 0) pieces.push(text.slice(start, match.index));
      limited(pieces);
      start = every.lastIndex;
      if (match[0] === '') every.lastIndex += text.codePointAt(start)! > 0xffff ? 2 : 1;
    }
    pieces.push(text.slice(start));
    return pieces;
  };
});
