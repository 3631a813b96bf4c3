import { concatBytes } from '@noble/hashes/utils.js';
import { codePointCount, sliceCodePoints } from '../../types/code-points.ts';
import { MAX_TEXT_LENGTH, textTooLong } from '../../types/too-large.ts';
import { BINARY, type HiveType, INT, isText, STRING } from '../../types/type.ts';
import { scalar, typesOf } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import {
  asInteger,
  asText,
  implicit,
  integer,
  matching,
  primitive,
  repeated,
  text,
  VAGUE_ON_COUNT,
  VAGUE_ON_TYPE,
} from '../parameters.ts';
import { concatenateOnBytes, joinOnBytes } from './on-bytes.ts';

function repeat(piece: string, times: number): string {
  if (piece.length * times <= MAX_TEXT_LENGTH) return piece.repeat(Math.max(0, times));
  throw textTooLong();
}

/** CHARs make a CHAR, and with VARCHARs a VARCHAR, as long as it is not too long for one. */
function concatenatedType(types: readonly HiveType[]): HiveType {
  const length = types.reduce(
    (sum, type) => sum + ('length' in type ? type.length : Number.POSITIVE_INFINITY),
    0,
  );
  const kind = types.every((type) => type.kind === 'char') ? 'char' : 'varchar';
  return length <= (kind === 'char' ? 255 : 65_535) ? { kind, length } : STRING;
}

/** A BOOLEAN is spelled in small letters here, though CAST spells it in capitals. */
function concatenate(...pieces: (string | boolean)[]): string {
  let whole = '';
  for (const piece of pieces) whole += piece;
  return whole;
}

function joinWith(separator: string | null, ...pieces: (string | null | (string | null)[])[]): string | null {
  if (separator === null) return null;
  let whole: string | undefined;
  for (const piece of pieces) {
    // Hive skips a NULL argument, but spells out a NULL inside an array, and takes an empty array as empty text.
    if (piece === null) continue;
    const next = typeof piece === 'string' ? piece : piece.map(String).join(separator);
    whole = whole === undefined ? next : whole + separator + next;
  }
  return whole ?? '';
}

function padder(side: 'left' | 'right', example: [string, string]): ScalarFunction {
  return scalar({
    usage: `${side[0]}pad(text, length, padding)`,
    description: `Pads the text on the ${side} to the length, or cuts it to that length.`,
    example,
    takes: [asText, integer, asText],
    refusals: VAGUE_ON_COUNT,
    returns: STRING,
    body(value: string, length: number, padding: string) {
      const missing = length - codePointCount(value);
      if (length < 0 || padding === '') return null;
      if (missing <= 0) return sliceCodePoints(value, 0, length);
      const filler = sliceCodePoints(
        repeat(padding, Math.ceil(missing / codePointCount(padding))),
        0,
        missing,
      );
      return side === 'left' ? filler + value : value + filler;
    },
  });
}

const textOrTexts = matching('text or an array of text', (type) =>
  isText(type.kind === 'array' ? type.element : type),
);

export const joiningFunctions = [
  scalar({
    usage: 'concat(value, ...)',
    description: 'Joins the values; NULL if any is NULL. Also written a || b.',
    example: ["concat('bee', 'hive', 2)", 'beehive2'],
    takes: [primitive, repeated(primitive)],
    refusals: VAGUE_ON_TYPE,
    bind(args) {
      const types = typesOf(args);
      if (types.every(({ kind }) => kind === 'binary')) return { returns: BINARY, body: concatBytes };
      return {
        parameters: types.map((type) => (isText(type) || type.kind === 'boolean' ? type : STRING)),
        returns: concatenatedType(types),
        body: concatenate,
        onBytes: types.some(({ kind }) => kind === 'boolean') ? undefined : concatenateOnBytes,
      };
    },
  }),
  scalar({
    usage: 'concat_ws(separator, text | array, ...)',
    description: 'Joins texts, or the elements of arrays, with a separator. NULL arguments are skipped.',
    example: ["concat_ws('-', 'a', NULL, array('b', 'c'))", 'a-b-c'],
    takes: [text, textOrTexts, repeated(textOrTexts)],
    bind: (args) => ({
      returns: STRING,
      takesNulls: true,
      body: joinWith,
      onBytes: typesOf(args).every(isText) ? joinOnBytes : undefined,
    }),
  }),
  padder('left', ["lpad('7', 3, '0')", '007']),
  padder('right', ["rpad('ab', 5, '.')", 'ab...']),
  scalar({
    usage: 'repeat(text, times)',
    description: 'The text so many times over.',
    example: ["repeat('ab', 3)", 'ababab'],
    takes: [implicit(STRING), implicit(INT)],
    returns: STRING,
    body: repeat,
  }),
  scalar({
    usage: 'space(count)',
    description: 'So many spaces.',
    example: ["concat('a', space(2), 'b')", 'a  b'],
    takes: [implicit(INT)],
    returns: STRING,
    body: (count: number) => repeat(' ', count),
  }),
  scalar({
    usage: 'elt(position, text, ...)',
    description: 'The text at a position, counted from 1; NULL if there is none.',
    example: ["elt(2, 'a', 'b')", 'b'],
    takes: [asInteger, asText, repeated(asText)],
    returns: STRING,
    takesNulls: true,
    body: (position: number | null, ...texts: (string | null)[]) => texts[(position ?? 0) - 1] ?? null,
  }),
];
