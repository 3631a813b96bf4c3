import { type Json, parseJson } from '../../types/json.ts';
import type { Parser } from '../../types/parse.ts';
import type { Field } from '../../types/type.ts';
import { serdeError } from '../row-codec.ts';

export type JsonObject = ReadonlyMap<string, Json>;

/** The JSON of a row or of a struct. */
export type JsonRecord = JsonObject | readonly Json[];

export type MemberFinder = (record: JsonRecord) => readonly (Json | undefined)[];

/** What the JSON SerDes do differently. */
export interface Flavour {
  /** Gives the SerDe's own words for a line that is no row. */
  readonly parseRow: (line: string) => JsonRecord | string;
  /** Whether such a line gives a row of NULLs, and not an error. */
  readonly forgives: (line: string) => boolean;
  /** Finds a record's members in the order of the fields. */
  readonly memberFinder: (fields: readonly Field[]) => MemberFinder;
  /** The key that a column is written under. */
  readonly keyOf: (column: string) => string;
  /** Whether a value is made to fit its type: one item as an array, an array as a struct, anything as a union. */
  readonly coerces: boolean;
  /** Reads the spellings that a table of text would not. */
  readonly parseTimestamp?: Parser;
}

function whyMalformed(line: string, problem: string): string {
  if (line.trim() === '') return 'A line is empty, and this SerDe wants an object on every line.';
  const shown = line.slice(0, 200);
  if (problem.includes('Duplicate key'))
    return `This line has a key twice, perhaps in another letter case: ${shown}\nTo tell cases apart, set the SerDe property case.insensitive to false, and name each key in a mapping.COLUMN.`;
  const hint = /^\s*(\[|\{\s*$)/.test(line)
    ? '\nThe file seems to be one JSON document; Hive wants each row as one object on one line.'
    : '';
  return `This line is not one whole JSON object: ${shown}${hint}`;
}

export function malformedLine(line: string, problem: string): Error {
  return serdeError(problem, whyMalformed(line, problem));
}

/** Keys match in any letter case, and unknown ones are skipped. */
function memberFinder(fields: readonly Field[]): MemberFinder {
  const positions = new Map(fields.map(({ name }, i) => [name.toLowerCase(), i]));
  // Hive names the columns of a query's output `_col0`, `_col1` and so on.
  for (const i of fields.keys()) if (!positions.has(`_col${i}`)) positions.set(`_col${i}`, i);
  return (object) => {
    const members = new Array<Json | undefined>(fields.length);
    for (const [key, json] of object as JsonObject) {
      const position = positions.get(key.toLowerCase());
      if (position !== undefined) members[position] = json;
    }
    return members;
  };
}

/** Hive's own JsonSerDe, which came from HCatalog. */
export const HIVE_FLAVOUR: Flavour = {
  parseRow(line) {
    const json = parseJson(line);
    return json instanceof Map ? json : 'org.codehaus.jackson.JsonParseException';
  },
  forgives: () => false,
  memberFinder,
  keyOf: (column) => column,
  coerces: false,
};
