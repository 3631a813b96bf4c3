import { borrowUtf8 } from '../../types/bytes.ts';
import { memoized } from '../../types/memoized.ts';
import { BIGINT, DOUBLE, INT, isText, STRING } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { type Manual, scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { asText, either, implicit, matching, text } from '../parameters.ts';
import { caseChangerOnBytes, replacerOnBytes } from './on-bytes.ts';
import { caseChangerOnVector } from './on-vectors.ts';

/** A CHAR or VARCHAR stays one. */
function caseChanger(manual: Manual, firstChanged: string, body: (value: string) => string): ScalarFunction {
  const onBytes = caseChangerOnBytes(firstChanged, body);
  const onVector = caseChangerOnVector(firstChanged);
  return scalar({
    ...manual,
    takes: [either(matching('text', isText), asText)],
    bind: ([value]) => ({ returns: isText(value!.type) ? value!.type : STRING, body, onBytes, onVector }),
  });
}

function capitalizeWords(value: string): string {
  return value.toLowerCase().replace(/(?<![^ \t-\r])[^ \t-\r]/gu, (first) => first.toUpperCase());
}

const translationOf = memoized((from) =>
  memoized((to) => {
    const replacements = Array.from(to);
    // Reversed, so that the first mention of a character is the one that stays.
    return new Map(Array.from(from, (character, i) => [character, replacements[i] ?? ''] as const).reverse());
  }),
);

function translate(value: string, from: string, to: string): string {
  const translation = translationOf(from)(to);
  let translated = '';
  for (const character of value) translated += translation.get(character) ?? character;
  return translated;
}

function replace(value: string, old: string, replacement: string): string {
  return value.replaceAll(old, replacement.includes('$') ? replacement.split('$').join('$$') : replacement);
}

function reverse(value: string): string {
  let reversed = '';
  for (const character of value) reversed = character + reversed;
  return reversed;
}

export const rewritingFunctions = [
  caseChanger(
    {
      usage: 'lower(text)',
      aliases: ['lcase'],
      description: 'The text in small letters.',
      example: ["lower('Hive')", 'hive'],
    },
    'A',
    (value) => value.toLowerCase(),
  ),
  caseChanger(
    {
      usage: 'upper(text)',
      aliases: ['ucase'],
      description: 'The text in capitals.',
      example: ["upper('Hive')", 'HIVE'],
    },
    'a',
    (value) => value.toUpperCase(),
  ),
  scalar({
    usage: 'initcap(text)',
    description: 'Each word with a capital first, and the rest in small letters.',
    example: ["initcap('the QUEEN bee')", 'The Queen Bee'],
    takes: [text],
    returns: STRING,
    body: capitalizeWords,
  }),
  scalar({
    usage: 'replace(text, old, new)',
    description: 'Replaces every occurrence of a plain text.',
    example: ["replace('1.2.3', '.', '-')", '1-2-3'],
    takes: [implicit(STRING), implicit(STRING), implicit(STRING)],
    bind: ([, old]) => ({
      returns: STRING,
      body: replace,
      onBytes: old!.constant ? replacerOnBytes(old!.constant as string) : undefined,
    }),
  }),
  scalar({
    usage: 'translate(text, from, to)',
    description:
      'Replaces each character of from with the one at the same place in to, or removes it if there is none.',
    example: ["translate('1,234.5', '.,', ',')", '1234,5'],
    takes: [text, text, text],
    returns: STRING,
    body: translate,
  }),
  scalar({
    usage: 'reverse(text)',
    description: 'The text backwards.',
    example: ["reverse('skep')", 'peks'],
    takes: [implicit(STRING)],
    returns: STRING,
    body: reverse,
  }),
  scalar({
    usage: 'quote(text)',
    description: 'The text in single quotes, with a backslash before each of its own. From Hive 4.',
    example: ['quote("it\'s")', "'it\\'s'"],
    takes: [text],
    returns: STRING,
    body: (value: string) => `'${value.replaceAll("'", "\\'")}'`,
  }),
  scalar({
    usage: 'ascii(text)',
    description: 'The first byte of the text as a signed number; 0 if it is empty.',
    example: ["ascii('A')", '65'],
    takes: [implicit(STRING)],
    returns: INT,
    body: (value: string) =>
      value.charCodeAt(0) > 0x7f ? borrowUtf8(value)[0]! - 256 : value.charCodeAt(0) || 0,
  }),
  scalar({
    usage: 'chr(code)',
    description: 'The character with a code, taken modulo 256; empty if the code is negative.',
    example: ['chr(65)', 'A'],
    takes: [implicit(BIGINT, DOUBLE)],
    returns: STRING,
    body: (code: Exact) =>
      code < 0 ? '' : String.fromCharCode(typeof code === 'number' ? code % 256 : Number(code % 256n)),
  }),
];
