import { arrayType, DOUBLE, type HiveType, isText, STRING, structType } from '../../types/type.ts';
import { aggregate, type Implementation } from '../define.ts';
import { type Argument, ArgumentError, type BoundAggregate } from '../definition.ts';
import { constant, integer, matching, optional, WRONG_TYPE } from '../parameters.ts';
import { collecting } from './collect.ts';

type Words = readonly (string | null)[];

const WORDS = arrayType(STRING);
const MAX_WORDS = 1000;
const isWords = (type: HiveType): boolean =>
  type.kind === 'array' && (isText(type.element) || type.element.kind === 'void');
const sentences = matching(
  'an array of words, or of sentences',
  (type) => isWords(type) || (type.kind === 'array' && isWords(type.element)),
);

/** Counts what fills the NULLs of `context` wherever its other words match. A key is those words, each ended by NUL. */
function countNgrams(all: readonly Words[], context: Words): Map<string, number> {
  const counts = new Map<string, number>();
  for (const words of all) {
    for (let start = 0; start + context.length <= (words?.length ?? 0); start++) {
      if (!context.every((word, i) => word === null || word === words[start + i])) continue;
      const key = context.reduce<string>(
        (found, word, i) => (word === null ? `${found}${words[start + i]}\0` : found),
        '',
      );
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
}

function mostFrequent(counts: Map<string, number>, top: number): [ngram: Words, count: number][] {
  const least = Float64Array.from(counts.values()).sort().at(-top) ?? 0;
  const keys = [...counts.keys()].filter((key) => counts.get(key)! >= least).sort();
  const ranked = keys.map((key) => [key, counts.get(key)!] as const).sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, top).map(([key, count]) => [key.split('\0').slice(0, -1), count]);
}

function bindNgrams(input: Argument, context: Words, top: Argument): Implementation<BoundAggregate> {
  if (!context.includes(null))
    throw new ArgumentError(WRONG_TYPE, 'There must be at least one word to look for', 1);
  const fold = collecting<Words>((rows) => {
    const counts = countNgrams(isWords(input.type) ? rows : (rows.flat() as unknown as Words[]), context);
    return counts.size === 0 ? null : mostFrequent(counts, Number(top.constant));
  });
  return {
    returns: arrayType(
      structType([
        { name: 'ngram', type: WORDS },
        { name: 'estfrequency', type: DOUBLE },
      ]),
    ),
    fold,
  };
}

export const ngramFunctions = [
  aggregate({
    usage: 'ngrams(sentences, n, top[, precision])',
    description: 'The most frequent runs of n words. Skep counts exactly, so it needs no precision.',
    example: ["ngrams(sentences('to be or not to be'), 2, 1)", '[{"ngram":["to","be"],"estfrequency":8.0}]'],
    takes: [sentences, constant(integer), constant(integer), optional(integer)],
    bind: ([input, n, top]) =>
      bindNgrams(
        input!,
        Array.from({ length: Math.min(Number(n!.constant), MAX_WORDS) }, () => null),
        top!,
      ),
  }),
  aggregate({
    usage: 'context_ngrams(sentences, context, top[, precision])',
    description: 'The words that most often stand where the context has NULLs.',
    example: [
      "context_ngrams(sentences('to be or not to be'), array('or', NULL), 1)",
      '[{"ngram":["not"],"estfrequency":4.0}]',
    ],
    takes: [
      sentences,
      constant(matching('an array of words and NULLs', isWords, WORDS)),
      constant(integer),
      optional(integer),
    ],
    bind: ([input, context, top]) => bindNgrams(input!, (context!.constant ?? []) as Words, top!),
  }),
];
