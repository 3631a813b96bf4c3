import type { Utf8Text } from '../../columns/utf8-text.ts';
import { codePointCount, sliceCodePoints, trimTrailingSpaces } from '../../types/code-points.ts';
import { BINARY, INT, STRING } from '../../types/type.ts';
import { scalar } from '../define.ts';
import type { Argument, Body, ScalarFunction, VectorBody } from '../definition.ts';
import { asText, implicit, integer, optional, text, VAGUE_ON_COUNT } from '../parameters.ts';
import { countCharacters, sliceCharacters, trimSpaces } from './on-bytes.ts';
import { cutterOnVector } from './on-vectors.ts';

/** A length that means "to the end of the text". */
const ALL = 2 ** 30 - 1;

/** Where a part starts, from 0; negative if that is before the start of the whole. */
function startOf<Whole>(whole: Whole, position: number, count: (whole: Whole) => number): number {
  return position < 0 ? count(whole) + position : Math.max(0, Math.min(ALL, position - 1));
}

function endOf(start: number, length: number): number {
  return start < 0 || length <= 0 ? Math.max(0, start) : Math.min(start + length, ALL);
}

function substring(whole: string, position: number, length = ALL): string {
  const start = startOf(whole, position, codePointCount);
  return sliceCodePoints(whole, Math.max(0, start), endOf(start, length));
}

function subarray(whole: Uint8Array, position: number, length = ALL): Uint8Array {
  const start = startOf(whole, position, (bytes) => bytes.length);
  return whole.subarray(Math.max(0, start), endOf(start, length));
}

function substringOnBytes(out: Utf8Text, whole: Utf8Text, position: number, length = ALL): Utf8Text {
  const start = startOf(whole, position, countCharacters);
  return sliceCharacters(out, whole, Math.max(0, start), endOf(start, length));
}

function substringOnVector(bounds: readonly Argument[]): VectorBody | undefined {
  const constants = bounds.map(({ constant }) => constant);
  if (!constants.every((each) => typeof each === 'number')) return undefined;
  const [position, length] = constants;
  return cutterOnVector((out, whole) => substringOnBytes(out, whole, position!, length));
}

/** The first argument that is NULL or empty decides the result, whatever those after it are. */
function substringIndex(value: string | null, delimiter: string | null, count: number | null): string | null {
  if (!value) return value;
  if (!delimiter) return delimiter;
  if (!count) return count === null ? null : '';
  let at = count > 0 ? -1 : value.length;
  for (let found = 0; found < Math.abs(count); found++) {
    at = count > 0 ? value.indexOf(delimiter, at + 1) : at > 0 ? value.lastIndexOf(delimiter, at - 1) : -1;
    if (at < 0) return value;
  }
  return count > 0 ? value.slice(0, at) : value.slice(at + delimiter.length);
}

function trimStart(value: string, characters = ' '): string {
  let start = 0;
  while (start < value.length && characters.includes(value[start]!)) start++;
  return value.slice(start);
}

function trimEnd(value: string, characters?: string): string {
  if (characters === undefined) return trimTrailingSpaces(value);
  let end = value.length;
  while (end > 0 && characters.includes(value[end - 1]!)) end--;
  return value.slice(0, end);
}

function trimmer(name: string, where: string, result: string, body: Body): ScalarFunction {
  const [trimsStart, trimsEnd] = [name !== 'rtrim', name !== 'ltrim'];
  const onVector = cutterOnVector((out, value) => trimSpaces(out, value, trimsStart, trimsEnd));
  return scalar({
    usage: `${name}(text[, characters])`,
    description: `Removes spaces, or as in Hive 4 the given characters, from ${where}. Tabs and line breaks stay.`,
    example: [`concat('[', ${name}(' a '), ']')`, result],
    takes: [asText, optional(text)],
    refusals: VAGUE_ON_COUNT,
    bind: ([, characters]) => ({ returns: STRING, body, onVector: characters ? undefined : onVector }),
  });
}

export const cuttingFunctions = [
  scalar({
    usage: 'substr(text, start[, length])',
    aliases: ['substring', 'mid'],
    description: 'Part of a text or BINARY. The start counts from 1, or from the end if it is negative.',
    example: ["substr('beehive', 4), substr('beehive', -4, 2)", 'hive\thi'],
    takes: [implicit(STRING, BINARY), implicit(INT), optional(implicit(INT))],
    bind: ([whole, ...bounds]) =>
      whole!.type.kind === 'binary'
        ? { returns: BINARY, body: subarray }
        : {
            returns: STRING,
            body: substring,
            onBytes: substringOnBytes,
            onVector: substringOnVector(bounds),
          },
  }),
  scalar({
    usage: 'substring_index(text, delimiter, count)',
    description:
      'The text before so many delimiters, or after so many from the end if the count is negative.',
    example: ["substring_index('a.b.c', '.', 2)", 'a.b'],
    takes: [text, text, integer],
    returns: STRING,
    takesNulls: true,
    body: substringIndex,
  }),
  trimmer('trim', 'both ends', '[a]', (value: string, characters?: string) =>
    trimEnd(trimStart(value, characters), characters),
  ),
  trimmer('ltrim', 'the start', '[a ]', trimStart),
  trimmer('rtrim', 'the end', '[ a]', trimEnd),
];
