import { analyse } from 'chardet';
import type { Findings } from '../findings.ts';
import { refusal, shown } from '../refusal.ts';

const WESTERN = 'windows-1252';
const BALTIC = 'windows-1257';
/** These have other letters where the Western encoding has its own, so a few words cannot tell them from it. */
const NEIGHBOURS = ['windows-1250', 'windows-1254', BALTIC];
const USUAL = [WESTERN, 'windows-1250', 'windows-1251', 'Shift_JIS', 'GB18030', 'macintosh'];

/** The letters beyond ASCII of Hungarian, Turkish, Latvian and Lithuanian. */
const NEIGHBOUR_ALPHABETS = [
  ['windows-1250', 'áéíóöőúüű'],
  ['windows-1254', 'âçğıİîöşûü'],
  [BALTIC, 'āčēģīķļņšūž'],
  [BALTIC, 'ąčęėįšųūž'],
] as const;
/** Their ő, ı, ş, ğ, š and ž show as these, which in the West only Icelandic, Faroese, Portuguese and Estonian have. */
const RARE_IN_THE_WEST = /[ðõýþ]/i;
const RARE_ALPHABETS = ['áæðéíóöøúýþ', 'àáâãçéêíóôõúü', 'äõöšüž'];

/** What words look like in the wrong encoding, and hardly ever in the right one. */
const GARBLED = new RegExp(
  [
    /[\x80-\x9f\ufffd\p{Co}]/u,
    // Signs where letters belong.
    /\p{L}[£¥¦§©¬¯±¶¹³¼¾¿‚“”„†‡‰‹›]\p{L}|[£¥¯³¼¾]\p{L}{3}|\p{L}{2}(?:[¹¿]|(?<!m|ft|in)³)$|[¡-¿‘-›]{2}/u,
    // Accents that no Western language has there. They stand for ě, ů, ř, č and ň.
    /[ìù]\p{L}|ø.*[íáè]|[íá].*[øè]|È[aeo]|eò$/u,
    /\p{Ll}(?![A-Z])\p{Lu}|(?:(?![a-zA-Z])\p{sc=Latin}){4}/u,
    // Two scripts in one word.
    /[a-zA-Z][\p{sc=Cyrillic}\p{sc=Hebrew}]|[\p{sc=Cyrillic}\p{sc=Hebrew}][a-zA-Z]/u,
    /[a-z]{2}[\p{sc=Han}\p{sc=Katakana}]|[\p{sc=Han}\p{sc=Katakana}][a-z]{2}|[ｦ-ﾟ]\p{sc=Han}|\p{sc=Han}[ｦ-ﾟ]/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'u',
);
const MAX_GARBLED_SHARE = 0.25;
const FEW_WORDS = 20;

/** The words that are not plain ASCII. Node 20 takes Windows-1252 for Latin-1 unless it decodes a stream. */
function wordsIn(bytes: Uint8Array, encoding: string): string[] {
  const decoder = new TextDecoder(encoding);
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  return text.split(/[\0-@[-`{-\x7f]+/).filter((word) => /[^\0-\x7f]/.test(word));
}

function readsWell(bytes: Uint8Array, encoding: string): boolean {
  const words = wordsIn(bytes, encoding);
  // The piece may start and end within a character.
  if (words.slice(1, -1).some((word) => word.includes('\ufffd'))) return false;
  return words.filter((word) => GARBLED.test(word)).length <= MAX_GARBLED_SHARE * words.length;
}

function isSpeltWith(alphabet: string, words: readonly string[]): boolean {
  return !new RegExp(`[^\\P{L}a-z${alphabet}]`, 'iu').test(words.join(''));
}

/** The encoding in which the letters are those of one language, if in the Western one they are not. */
function neighbourByAlphabet(bytes: Uint8Array): string[] {
  const western = wordsIn(bytes, WESTERN);
  if (!RARE_IN_THE_WEST.test(western.join('')) || RARE_ALPHABETS.some((each) => isSpeltWith(each, western)))
    return [];
  return NEIGHBOUR_ALPHABETS.filter(([encoding, alphabet]) =>
    isSpeltWith(alphabet, wordsIn(bytes, encoding)),
  ).map(([encoding]) => encoding);
}

/** chardet's favourite must lead clearly, and give words. On a few words it errs too often to come first. */
function likelyEncoding(bytes: Uint8Array): string {
  const matches = analyse(bytes);
  const western = matches.find(({ name }) => name === WESTERN || name === 'ISO-8859-1');
  const { name = '', confidence = 0 } = matches[0] ?? {};
  if (/^UTF-(16|32)/.test(name)) return name;
  const isClear =
    confidence >= Math.max(20, 1.5 * (western?.confidence ?? 0)) && !/^(ASCII|UTF|ISO-2022)/.test(name);
  // The two agree on most letters, and what chardet takes for the rarer is mostly the commoner.
  const favourites = !isClear ? [] : name === 'ISO-8859-2' ? ['windows-1250', name] : [name];
  const isShort = wordsIn(bytes, WESTERN).length < FEW_WORDS;
  // It takes a few words of any Latin alphabet for Baltic ones.
  const candidates = isShort ? [WESTERN, ...favourites.filter((each) => each !== BALTIC)] : favourites;
  return (
    [...neighbourByAlphabet(bytes), ...candidates, ...USUAL].find((encoding) => readsWell(bytes, encoding)) ??
    WESTERN
  );
}

/** The file is not in the encoding that was tried. */
export class EncodingError extends Error {
  /** The piece that did not decode. */
  readonly bytes: Uint8Array;
  /** Whether letters beyond ASCII had decoded before it. */
  readonly followsLetters: boolean;

  constructor(bytes: Uint8Array, followsLetters = false) {
    super('Wrong encoding');
    this.bytes = bytes;
    this.followsLetters = followsLetters;
  }
}

/** For a file that is not UTF-8. One that is UTF-8 in part is refused, since any one encoding would garble some of it. */
export function guessEncoding({ bytes, followsLetters }: EncodingError): string {
  const words = wordsIn(bytes, 'UTF-8');
  const damaged = words.filter((word) => word.includes('\ufffd'));
  const isMixed = damaged.length > 0 && (followsLetters || 3 * damaged.length <= words.length);
  if (!isMixed) return likelyEncoding(bytes);
  throw refusal(
    `the file is UTF-8, but not in places such as ${shown(damaged[damaged.length >> 1]!)}`,
    'It was cut short, or joined from files in different encodings. Mend those places, or set encoding.',
  );
}

/** Shows a word as it is read, and as it would be in the encodings that are easily mistaken for this one. */
export function noteEncoding({ bytes }: EncodingError, encoding: string, findings: Findings): void {
  if (encoding.startsWith('UTF')) return;
  const words = wordsIn(bytes, encoding);
  const rivals = (encoding === WESTERN ? NEIGHBOURS : []).flatMap((name) => {
    const others = wordsIn(bytes, name);
    const at = words.findIndex((word, i) => word !== others[i]);
    return at < 0 || !readsWell(bytes, name)
      ? []
      : [{ name, text: ` In ${name}, ${shown(words[at]!)} would be ${shown(others[at]!)}.` }];
  });
  const western = wordsIn(bytes, WESTERN);
  const telling = words.find((word, at) => word !== western[at]) ?? words[0];
  const example = telling && rivals.length === 0 ? `, as in ${shown(telling)}` : '';
  const [rival] = rivals;
  findings.note(
    'encoding',
    `The file is not UTF-8, and is read as ${encoding}${example}.${rivals.map(({ text }) => text).join('')} If letters look wrong, set another encoding.`,
    rival && { label: `Read it as ${rival.name}`, options: { encoding: rival.name } },
  );
}
