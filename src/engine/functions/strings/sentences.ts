import { arrayType, STRING } from '../../types/type.ts';
import { scalar } from '../define.ts';
import { asText, optional } from '../parameters.ts';

// These follow Java's BreakIterator, which keeps `well-known` as one word where Intl.Segmenter makes two.
const SENTENCE =
  /.+?(?:[!?。！？][!?.\p{Pe}\p{Pf}"']*\s*|\.[.\p{Pe}\p{Pf}"']*\s+(?=[^\p{Ll}\p{N}\s])|\u2029|$)/gsu;
const WORD =
  /(?:[\p{Sc}#](?=\p{N}))?(?:[\p{L}\p{M}]+(?:[\p{Pd}\p{Pc}'".][\p{L}\p{M}]+)*|\p{N}+(?:['",.]\p{N}+)*)+(?:(?<=\p{N})[%&¢‰])?/gu;

/** Hive keeps only what begins with a letter or a digit, so it drops a price such as `$5`. */
function wordsOf(sentence: string): string[] {
  return (sentence.match(WORD) ?? []).filter((word) => /^[\p{L}\p{N}]/u.test(word));
}

export const sentenceFunctions = [
  scalar({
    usage: 'sentences(text[, language[, country]])',
    description:
      'The sentences of a text, each as an array of its words. Every language is split by the same rules.',
    example: ["sentences('Bees hum. Do they sleep?')", '[["Bees","hum"],["Do","they","sleep"]]'],
    takes: [asText, optional(asText), optional(asText)],
    returns: arrayType(arrayType(STRING)),
    body: (text: string) => (text.match(SENTENCE) ?? []).map(wordsOf),
  }),
];
