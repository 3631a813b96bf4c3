import { HiveError } from '../../types/error.ts';
import { inZone } from '../../types/instant.ts';
import { type Json, JsonNumber, parseJson } from '../../types/json.ts';
import { printDouble } from '../../types/print-number.ts';
import { memoized } from '../../types/memoized.ts';
import { parseType } from '../../types/parse-type.ts';
import { type HiveType, STRING } from '../../types/type.ts';
import { scalar, tableFunction } from '../define.ts';
import { ArgumentError } from '../definition.ts';
import { onDemand } from '../libraries.ts';
import { asText, constant, implicit, repeated, text, WRONG_ARGUMENTS } from '../parameters.ts';
import { numberedColumns } from '../tables/explode.ts';

/** A key, then subscripts; `*` takes every element. */
interface PathStep {
  readonly key?: string;
  readonly subscripts: readonly (number | '*')[];
}

function printJson(json: Json): string {
  if (json instanceof JsonNumber) return /[.e]/i.test(json.text) ? printDouble(Number(json.text)) : json.text;
  if (Array.isArray(json)) return `[${json.map(printJson).join(',')}]`;
  if (!(json instanceof Map)) return JSON.stringify(json);
  return `{${Array.from(json, ([key, value]) => `${JSON.stringify(key)}:${printJson(value)}`).join(',')}}`;
}

function asCell(json: Json | undefined): string | null {
  if (json === undefined || json === null) return null;
  return typeof json === 'string' ? json : printJson(json);
}

const stepsOf = memoized((path): PathStep[] | undefined => {
  const parts = path.replace(/^\$\.\[/, '$[').split('.');
  const steps = parts.map((part, i) => {
    const match = (i === 0 ? /^\$(?:()|\[.*)$/ : /^[\w\-:\s]+/).exec(part);
    const subscripts = Array.from(part.matchAll(/\[(\d+|\*)\]/g), ([, index]) =>
      index === '*' ? index : Number(index),
    );
    return match && { key: i === 0 ? undefined : match[0], subscripts };
  });
  return steps.every((step) => step !== null) ? steps : undefined;
});

/** A member of a JSON object. For an array, it is that member of each of its objects. */
function memberOf(json: Json, key: string): Json {
  if (json instanceof Map) return json.get(key) ?? null;
  if (!Array.isArray(json)) return null;
  const found = json.flatMap((item) => (item instanceof Map ? (item.get(key) ?? []) : []));
  return found.length > 0 ? found : null;
}

function elementsOf(json: Json, subscripts: PathStep['subscripts']): Json {
  const [first] = subscripts;
  if (subscripts.length === 1 && typeof first === 'number')
    return Array.isArray(json) ? (json[first] ?? null) : null;
  let found = [json];
  for (const index of subscripts) {
    found = found.flatMap((item) =>
      !Array.isArray(item) ? [] : index === '*' ? item : item.slice(index, index + 1),
    );
  }
  return found.length > 1 ? found : (found[0] ?? null);
}

/** A query often takes several parts of one document. */
const documentOf = memoized(parseJson, 1);

/** How a path begins tells Hive whether to read the text as an array or as an object. */
function suitsRoot(json: Json, path: string): boolean {
  const wantsArray = path.startsWith('$[') || path.startsWith('$.[');
  return Array.isArray(json) ? wantsArray || path === '$' : json instanceof Map && !wantsArray;
}

function followPath(document: string, path: string): string | null {
  const steps = stepsOf(path);
  let json = (steps && documentOf(document)) ?? null;
  if (!suitsRoot(json, path)) return null;
  for (const { key, subscripts } of steps!) {
    if (key !== undefined) json = memberOf(json, key);
    if (subscripts.length > 0) json = elementsOf(json, subscripts);
  }
  return asCell(json);
}

const readingLibrary = onDemand(() => import('./json-read-library.ts'));

function typeNamed(name: string): HiveType {
  try {
    return parseType(name);
  } catch (error) {
    if (!(error instanceof HiveError)) throw error;
    throw new ArgumentError(
      WRONG_ARGUMENTS,
      "Argument 2 must name a type, such as 'array<struct<a:int>>'",
      1,
    );
  }
}

export const jsonFunctions = [
  scalar({
    usage: 'get_json_object(json, path)',
    description: 'The part of a JSON text at a path made of $, .key, [index] and [*]; NULL if there is none.',
    example: [`get_json_object('{"bees":[{"age":3}]}', '$.bees[0].age')`, '3'],
    takes: [implicit(STRING), { ...implicit(STRING), role: 'json-path' }],
    returns: STRING,
    body: followPath,
  }),
  scalar({
    usage: 'json_read(json, type)',
    description:
      'A JSON text as a value of the named type. A text that does not fit is an error. From Hive 4.',
    example: [`json_read('[{"age":3}]', 'array<struct<age:int>>')[0].age`, '3'],
    takes: [asText, constant(text)],
    bind([, name], { timeZone }) {
      const returns = inZone(typeNamed(String(name!.constant as string | null)), timeZone);
      return { returns, body: readingLibrary().documentReaderFor(returns) };
    },
  }),
  tableFunction({
    usage: 'json_tuple(json, key, ...)',
    description: 'One row with the values of some keys of a JSON object, as text.',
    example: [`json_tuple('{"a":1,"b":"x"}', 'b', 'a', 'c')`, 'x\t1\tNULL'],
    takes: [text, text, repeated(text)],
    bind: ([, ...keys]) => ({
      columns: numberedColumns(
        'c',
        keys.map(() => STRING),
      ),
      body(emit, document: string | null, ...names: string[]) {
        const json = document === null ? null : parseJson(document);
        emit(...names.map((name) => (json instanceof Map ? asCell(json.get(name)) : null)));
      },
    }),
  }),
];
