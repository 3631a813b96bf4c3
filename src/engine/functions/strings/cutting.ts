import { codePointCount, sliceCodePoints, trimTrailingSpaces } from '../../types/code-points.ts';
import { BINARY, INT, STRING } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { scalar } from '../define.ts';
import type { Body, ScalarFunction } from '../definition.ts';
import { asText, implicit, integer, optional, text, VAGUE_ON_COUNT } from '../parameters.ts';

function substringOf<Whole extends Value>(
  count: (whole: Whole) => number,
  slice: (whole: Whole, start: number, end: number) => Whole,
): Body {
  return (whole: Whole, position: number, length = 2 ** 31 - 1): Whole => {
    const start = position < 0 ? count(whole) + position : Math.max(0, position - 1);
    return start < 0 || length <= 0
      ? slice(whole, 0, 0)
      : slice(whole, start, Math.min(start + length, 2 ** 30 - 1));
  };
}

const substring = substringOf(codePointCount, sliceCodePoints);
const subarray = substringOf<Uint8Array>(
  (bytes) => bytes.length,
  (bytes, start, end) => bytes.subarray(start, end),
);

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
  return scalar({
    usage: `${name}(text[, characters])`,
    description: `Removes spaces, or as in Hive 4 the given characters, from ${where}. Tabs and line breaks stay.`,
    example: [`concat('[', ${name}(' a '), ']')`, result],
    takes: [asText, optional(text)],
    refusals: VAGUE_ON_COUNT,
    returns: STRING,
    body,
  });
}

export const cuttingFunctions = [
  scalar({
    usage: 'substr(text, start[, length])',
    aliases: ['substring'],
    description: 'Part of a text or BINARY. The start counts from 1, or from the end if it is negative.',
    example: ["substr('beehive', 4), substr('beehive', -4, 2)", 'hive\thi'],
    takes: [implicit(STRING, BINARY), implicit(INT), optional(implicit(INT))],
    bind: ([whole]) => ({ returns: whole!.type, body: whole!.type.kind === 'binary' ? subarray : substring }),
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
