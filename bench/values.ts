import type { Random } from '../src/samples/random.ts';

const SYLLABLES =
  'ba be bi bo da de di ka ke ko la le li lo ma me mi na ne no ra re ri sa se so ta te ti to n r s'.split(
    ' ',
  );

/** So many made-up words, of one to four syllables. */
export function wordsFor(count: number, random: Random, syllables: readonly string[] = SYLLABLES) {
  const words = new Set<string>();
  while (words.size < count)
    words.add(Array.from({ length: random.between(1, 4) }, () => random.pick(syllables)).join(''));
  return [...words];
}

/** A positive BIGINT, nearly always past 2^53. */
export function longId(random: Random) {
  return String((BigInt(random.between(0, 2 ** 31 - 1)) << 32n) + BigInt(random.between(0, 2 ** 32 - 1)));
}
