import { literalSource } from '../../types/java/regex-sets.ts';
import { memoized } from '../../types/memoized.ts';
import { BOOLEAN, STRING } from '../../types/type.ts';
import { scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { implicit, repeated, text } from '../parameters.ts';
import { piecesMatcherOnVector } from '../strings/on-vectors.ts';

/** The stretches between the `%` signs, character by character; `null` stands for `_`. */
function splitPattern(pattern: string): (string | null)[][] {
  const pieces: (string | null)[][] = [[]];
  for (const token of pattern.match(/\\[%_]|./gsu) ?? []) {
    if (token === '%') pieces.push([]);
    else pieces.at(-1)!.push(token === '_' ? null : token.replace(/^\\(?=.)/, ''));
  }
  return pieces;
}

/** Those stretches as text, if none holds a `_`. */
function fixedPieces(pattern: string): string[] | undefined {
  const pieces = splitPattern(pattern);
  return pieces.some((piece) => piece.includes(null)) ? undefined : pieces.map((piece) => piece.join(''));
}

function literalMatcher(pieces: readonly string[]): (text: string) => boolean {
  const [first, last, middle] = [pieces[0]!, pieces.at(-1)!, pieces.slice(1, -1)];
  if (pieces.length === 1) return (text) => text === first;
  if (first === '' && last === '' && middle.length === 1) return (text) => text.includes(middle[0]!);
  if (last === '' && middle.length === 0) return (text) => text.startsWith(first);
  return (text) => {
    if (!text.startsWith(first)) return false;
    let at = first.length;
    for (const piece of middle) {
      const found = text.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return text.length - last.length >= at && text.endsWith(last);
  };
}

/** Tests text against a LIKE pattern. */
export const likeMatcher = memoized((pattern): ((text: string) => boolean) => {
  const fixed = fixedPieces(pattern);
  if (fixed) return literalMatcher(fixed);
  const sources = splitPattern(pattern).map((piece) =>
    piece.map((token) => (token === null ? '.' : literalSource(token))).join(''),
  );
  // The first place where a middle piece fits is as good as any, so the look-ahead keeps it from trying others.
  const middle = sources.slice(1, -1).map((source, i) => `(?=(.*?${source}))(?:\\${i + 1})`);
  const regex = new RegExp(
    `^${sources[0]}${middle.join('')}${sources.length > 1 ? `.*${sources.at(-1)}` : ''}$`,
    'su',
  );
  return (text) => regex.test(text);
});

/** LIKE ANY and LIKE ALL. `decisive` is the result of one pattern that settles the answer: true for ANY. */
function likeSeveral(word: string, decisive: boolean): ScalarFunction {
  return scalar({
    name: `like${word}`,
    usage: `text LIKE ${word.toUpperCase()} (pattern, ...)`,
    description: `Whether the text matches ${word} of the LIKE patterns.`,
    example: [`'honey' LIKE ${word.toUpperCase()} ('h%', '%x')`, String(decisive)],
    takes: [text, text, repeated(text)],
    returns: BOOLEAN,
    body: (value: string, ...patterns: string[]) =>
      patterns.some((pattern) => likeMatcher(pattern)(value) === decisive) === decisive,
  });
}

export const likeOperators = [
  scalar({
    name: 'like',
    usage: 'text LIKE pattern',
    description:
      'Whether the whole text matches, where % stands for any characters and _ for one. Case matters.',
    example: ["'honey' LIKE 'h_n%'", 'true'],
    takes: [implicit(STRING), { ...implicit(STRING), role: 'like-pattern' }],
    bind([, pattern]) {
      const { constant } = pattern!;
      if (typeof constant !== 'string')
        return { returns: BOOLEAN, body: (value: string, source: string) => likeMatcher(source)(value) };
      const pieces = fixedPieces(constant);
      return {
        returns: BOOLEAN,
        body: likeMatcher(constant),
        onVector: pieces && piecesMatcherOnVector(pieces),
      };
    },
  }),
  likeSeveral('any', true),
  likeSeveral('all', false),
];
