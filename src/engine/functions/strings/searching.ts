import { borrowUtf8 } from '../../types/bytes.ts';
import { codePointCount, sliceCodePoints } from '../../types/code-points.ts';
import { comparatorFor } from '../../types/compare.ts';
import { INT, STRING } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { scalar } from '../define.ts';
import {
  asInteger,
  asText,
  binary,
  either,
  implicit,
  optional,
  primitive,
  repeated,
  text,
  VAGUE_ON_COUNT,
} from '../parameters.ts';
import { byteLengthOnVector, lengthOnVector, locatorOnVector } from './on-vectors.ts';

function locate(part: string, whole: string, start = 1): number {
  if (start < 1 || start > whole.length + 1) return 0;
  if (part === '') return 1;
  const at = whole.indexOf(part, start === 1 ? 0 : sliceCodePoints(whole, 0, start - 1).length);
  return at < 0 ? 0 : codePointCount(whole.slice(0, at)) + 1;
}

function editDistance(a: string, b: string): number {
  const costs: number[] = [];
  for (let j = 0; j <= b.length; j++) costs.push(j);
  for (let i = 0; i < a.length; i++) {
    let diagonal = costs[0]!++;
    for (let j = 0; j < b.length; j++) {
      const replaced = diagonal + Number(a.charCodeAt(i) !== b.charCodeAt(j));
      diagonal = costs[j + 1]!;
      costs[j + 1] = Math.min(replaced, diagonal + 1, costs[j]! + 1);
    }
  }
  return costs[b.length]!;
}

/** The Soundex codes of A to Z. A vowel (0) separates two equal codes; H and W (-) do not. */
const SOUNDS = '0123012-02245501262301-202';

function soundex(value: string): string | null {
  const letters = value.replace(/\P{L}/gu, '').toUpperCase();
  if (letters === '' || /[^A-Z]/.test(letters)) return letters === '' ? '' : null;
  let code = letters[0]!;
  let last = SOUNDS[letters.charCodeAt(0) - 65];
  for (let i = 1; i < letters.length && code.length < 4; i++) {
    const sound = SOUNDS[letters.charCodeAt(i) - 65]!;
    if (sound === '-') continue;
    if (sound !== '0' && sound !== last) code += sound;
    last = sound;
  }
  return code.padEnd(4, '0');
}

const textOrBytes = either(binary, asText);

export const searchingFunctions = [
  scalar({
    usage: 'length(text)',
    aliases: ['char_length', 'character_length'],
    description: 'The number of characters in a text, or of bytes in a BINARY.',
    example: ["length('café')", '4'],
    takes: [textOrBytes],
    returns: INT,
    body: (value: string | Uint8Array) => (typeof value === 'string' ? codePointCount(value) : value.length),
    onVector: lengthOnVector,
  }),
  scalar({
    usage: 'octet_length(text)',
    description: 'The number of bytes in UTF-8.',
    example: ["octet_length('café')", '5'],
    takes: [textOrBytes],
    returns: INT,
    body: (value: string | Uint8Array) => (typeof value === 'string' ? borrowUtf8(value) : value).length,
    onVector: byteLengthOnVector,
  }),
  scalar({
    usage: 'instr(text, part)',
    description: 'Where the part first occurs, counted from 1; 0 if it does not.',
    example: ["instr('beehive', 'hi')", '4'],
    takes: [asText, asText],
    bind: ([, sought]) => ({
      returns: INT,
      body: (whole: string, part: string) => locate(part, whole),
      onVector: sought!.constant ? locatorOnVector(sought!.constant as string) : undefined,
    }),
  }),
  scalar({
    usage: 'locate(part, text[, start])',
    aliases: ['position'],
    description: 'As instr with the arguments the other way round, searching from a start.',
    example: ["locate('e', 'beehive', 4)", '7'],
    takes: [asText, asText, optional(asInteger)],
    returns: INT,
    takesNulls: true,
    body: (part: string | null, whole: string | null, start: number | null = 1) =>
      part === null || whole === null ? null : locate(part, whole, start ?? 0),
  }),
  scalar({
    usage: 'find_in_set(text, list)',
    description: 'The position of the text in a list with commas, counted from 1; 0 if it is not there.',
    example: ["find_in_set('b', 'a,b,c')", '2'],
    takes: [implicit(STRING), implicit(STRING)],
    returns: INT,
    body: (item: string, list: string) => list.split(',').indexOf(item) + 1,
  }),
  scalar({
    usage: 'field(value, candidate, ...)',
    description:
      'The position of the first candidate of the same type that equals the value; 0 if there is none.',
    example: ["field('b', 'a', 'b')", '2'],
    takes: [primitive, primitive, repeated(primitive)],
    refusals: VAGUE_ON_COUNT,
    bind([value, ...candidates]) {
      const compare = comparatorFor(value!.type);
      const isAlike = candidates.map(({ type }) => type.kind === value!.type.kind);
      const body = (wanted: Value, ...values: Value[]): number =>
        wanted === null ? 0 : values.findIndex((other, i) => isAlike[i] && compare(wanted, other) === 0) + 1;
      const parameters = [value!.type, ...candidates.map(({ type }, i) => (isAlike[i] ? value!.type : type))];
      return { parameters, returns: INT, takesNulls: true, body };
    },
  }),
  scalar({
    usage: 'levenshtein(a, b)',
    description: 'The fewest insertions, deletions and replacements that turn one text into the other.',
    example: ["levenshtein('hive', 'have')", '1'],
    takes: [text, text],
    returns: INT,
    body: editDistance,
  }),
  scalar({
    usage: 'soundex(text)',
    description: 'A code that English names share if they sound alike.',
    example: ["soundex('Smyth')", 'S530'],
    takes: [text],
    returns: STRING,
    body: soundex,
  }),
];
