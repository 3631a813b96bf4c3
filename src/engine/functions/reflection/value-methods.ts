// The methods of Java's String and of its boxed numbers, which `reflect2` calls on a value.
import { casterFor } from '../../types/cast.ts';
import { executionError } from '../../types/error.ts';
import { javaPattern } from '../../types/java/regex.ts';
import {
  BIGINT,
  BOOLEAN,
  DOUBLE,
  FLOAT,
  type HiveType,
  INT,
  isIntegral,
  SMALLINT,
  STRING,
  TINYINT,
} from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import type { BoundCall } from '../definition.ts';
import { regexpFunctions } from '../regex/regexp.ts';
import { type Method, method } from './methods.ts';

function checkRange(text: string, start: number, end: number): void {
  if (start >= 0 && start <= end && end <= text.length) return;
  throw executionError(
    `java.lang.StringIndexOutOfBoundsException: begin ${start}, end ${end}, length ${text.length}`,
    {
      explanation: "Java counts from 0, and refuses a position past the end. Hive's substr does not.",
    },
  );
}

function substring(text: string, start: number, end = text.length): string {
  checkRange(text, start, end);
  return text.slice(start, end);
}

function codePointAt(text: string, index: number): number {
  checkRange(text, index, index + 1);
  return text.codePointAt(index)!;
}

/** The difference of the first UTF-16 units that differ, or else of the lengths. */
function compareTexts(a: string, b: string): number {
  for (let i = 0; i < a.length && i < b.length; i++)
    if (a[i] !== b[i]) return a.charCodeAt(i) - b.charCodeAt(i);
  return a.length - b.length;
}

/** Java ignores case one character at a time, so ß is not SS. */
function caseFolded(text: string): string {
  return Array.from(text, (character) => {
    const upper = character.toUpperCase();
    return (upper.length === character.length ? upper : character).toLowerCase().slice(0, character.length);
  }).join('');
}

/** Java trims every control character too. */
function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text[start]! <= ' ') start++;
  while (end > start && text[end - 1]! <= ' ') end--;
  return text.slice(start, end);
}

function withOptionalPosition(
  name: string,
  first: HiveType,
  returns: HiveType,
  body: BoundCall['body'],
): Method[] {
  return [method(name, [first], returns, body), method(name, [first, INT], returns, body)];
}

const TEXT: readonly Method[] = [
  method('length', [], INT, (text: string) => text.length),
  method('isEmpty', [], BOOLEAN, (text: string) => text === ''),
  method('toString', [], STRING, (text: string) => text),
  method('toUpperCase', [], STRING, (text: string) => text.toUpperCase()),
  method('toLowerCase', [], STRING, (text: string) => text.toLowerCase()),
  method('trim', [], STRING, trim),
  method('concat', [STRING], STRING, (text: string, more: string) => text + more),
  method('codePointAt', [INT], INT, codePointAt),
  ...withOptionalPosition('substring', INT, STRING, substring),
  ...withOptionalPosition('indexOf', STRING, INT, (text: string, part: string, from?: number) =>
    text.indexOf(part, from),
  ),
  ...withOptionalPosition('lastIndexOf', STRING, INT, (text: string, part: string, from = text.length) =>
    from < 0 ? -1 : text.lastIndexOf(part, from),
  ),
  ...withOptionalPosition(
    'startsWith',
    STRING,
    BOOLEAN,
    (text: string, part: string, from = 0) => from >= 0 && from <= text.length && text.startsWith(part, from),
  ),
  method('endsWith', [STRING], BOOLEAN, (text: string, part: string) => text.endsWith(part)),
  method('contains', [STRING], BOOLEAN, (text: string, part: string) => text.includes(part)),
  method('equals', [STRING], BOOLEAN, (a: string, b: string) => a === b),
  method('equalsIgnoreCase', [STRING], BOOLEAN, (a: string, b: string) => caseFolded(a) === caseFolded(b)),
  method('compareTo', [STRING], INT, compareTexts),
  method('compareToIgnoreCase', [STRING], INT, (a: string, b: string) =>
    compareTexts(caseFolded(a), caseFolded(b)),
  ),
  method('matches', [STRING], BOOLEAN, (text: string, pattern: string) =>
    javaPattern(pattern).whole.test(text),
  ),
  method('replace', [STRING, STRING], STRING, (text: string, old: string, by: string) =>
    text.replaceAll(old, () => by),
  ),
  {
    name: 'replaceAll',
    parameters: [STRING, STRING],
    returns: STRING,
    prepare(context) {
      const replace = regexpFunctions.find(({ name }) => name === 'regexp_replace')!;
      return (replace.bind([{ type: STRING }, { type: STRING }, { type: STRING }], context) as BoundCall)
        .body;
    },
  },
];

const NUMBER_TYPES = { byte: TINYINT, short: SMALLINT, int: INT, long: BIGINT, float: FLOAT, double: DOUBLE };

function numberMethods(type: HiveType): Method[] {
  return [
    ...Object.entries(NUMBER_TYPES).map(([name, to]) => method(`${name}Value`, [], to, casterFor(type, to))),
    method('toString', [], STRING, casterFor(type, STRING)),
    method('equals', [type], BOOLEAN, (a: Exact, b: Exact) => Object.is(a, b)),
    ...(isIntegral(type)
      ? []
      : [
          method('isNaN', [], BOOLEAN, Number.isNaN),
          method('isInfinite', [], BOOLEAN, (value: number) => Math.abs(value) === Infinity),
        ]),
  ];
}

/** The body of each takes the value first, and then the method's own parameters. */
export function methodsOf(type: HiveType): readonly Method[] {
  if (type.kind === 'string') return TEXT;
  return Object.values(NUMBER_TYPES).some(({ kind }) => kind === type.kind) ? numberMethods(type) : [];
}
