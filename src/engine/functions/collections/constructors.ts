import { commonType } from '../../types/coercion.ts';
import { arrayType, type HiveType, isPrimitive, mapType, STRING, structType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { scalar, typesOf, unify } from '../define.ts';
import { type Argument, ArgumentError } from '../definition.ts';
import {
  anything,
  asText,
  optional,
  repeated,
  VAGUE_ON_TYPE,
  WRONG_COUNT,
  WRONG_TYPE,
} from '../parameters.ts';
import { javaPattern, splitterFor } from '../../types/java/regex.ts';

const isEven = (position: number): boolean => position % 2 === 0;
const isOdd = (position: number): boolean => position % 2 === 1;
const listed = (...values: Value[]): Value => values;

/** With nothing to go by, Hive chooses STRING. */
function elementType(args: readonly Argument[], isIncluded?: (position: number) => boolean): HiveType {
  const type = unify(args, commonType, WRONG_TYPE, isIncluded);
  return type.kind === 'void' ? STRING : type;
}

function checkPairs(args: readonly Argument[]): void {
  if (isOdd(args.length)) throw new ArgumentError(WRONG_COUNT, 'The arguments must come in pairs');
}

/** `filter` would leave each array with room for 17 values. */
function valuesOfPairs(...pairs: Value[]): Value {
  const values = new Array<Value>(pairs.length >> 1);
  for (let i = 0; i < values.length; i++) values[i] = pairs[2 * i + 1]!;
  return values;
}

function mapOfPairs(...values: Value[]): Value {
  const map = new Map<Value, Value>();
  for (let i = 0; i < values.length; i += 2) map.set(values[i]!, values[i + 1]!);
  return map;
}

function textToMap(
  text: string | null,
  pairSeparator: string | null = null,
  keySeparator: string | null = null,
): Value {
  const map = new Map<string, string | null>();
  const { first } = javaPattern(keySeparator ?? ':');
  const pairs = text === null ? [] : splitterFor(pairSeparator ?? ',')(text);
  // Unlike `split`, this drops empty pieces at the end.
  while (text !== '' && pairs.at(-1) === '') pairs.pop();
  for (const pair of pairs) {
    const match = first.exec(pair);
    if (match) map.set(pair.slice(0, match.index), pair.slice(match.index + match[0].length));
    else map.set(pair, null);
  }
  return map;
}

export const constructors = [
  scalar({
    usage: 'array(value, ...)',
    description: 'An array of the values, converted to one type.',
    example: ['array(1, 2, NULL)', '[1,2,null]'],
    takes: [repeated(anything)],
    bind(args) {
      const element = elementType(args);
      return {
        parameters: args.map(() => element),
        returns: arrayType(element),
        takesNulls: true,
        body: listed,
      };
    },
  }),
  scalar({
    usage: 'map(key, value, ...)',
    description: 'A map of the pairs. Of two equal keys the later one wins.',
    example: ["map('a', 1, 'b', 2)", '{"a":1,"b":2}'],
    takes: [repeated(anything)],
    bind(args) {
      checkPairs(args);
      const [key, value] = [elementType(args, isEven), elementType(args, isOdd)];
      if (!isPrimitive(key))
        throw new ArgumentError(WRONG_TYPE, 'The key of a map must be a single value', 0);
      const parameters = args.map((_, position) => (isEven(position) ? key : value));
      return { parameters, returns: mapType(key, value), takesNulls: true, body: mapOfPairs };
    },
  }),
  scalar({
    usage: 'struct(value, ...)',
    description: 'A struct whose fields are named col1, col2 and so on.',
    example: ["struct(1, 'a')", '{"col1":1,"col2":"a"}'],
    takes: [repeated(anything)],
    bind: (args) => ({
      returns: structType(typesOf(args).map((type, i) => ({ name: `col${i + 1}`, type }))),
      takesNulls: true,
      body: listed,
    }),
  }),
  scalar({
    usage: 'named_struct(name, value, ...)',
    description: 'A struct with the given field names.',
    example: ["named_struct('id', 1, 'city', 'Leeds')", '{"id":1,"city":"Leeds"}'],
    takes: [repeated(anything)],
    bind(args) {
      checkPairs(args);
      const fields = args.flatMap(({ type, constant }, position) => {
        if (isOdd(position)) return [];
        if (type.kind === 'string' && constant)
          return { name: (constant as string).toLowerCase(), type: args[position + 1]!.type };
        throw new ArgumentError(WRONG_TYPE, 'The name of a field must be constant text', position);
      });
      return {
        returns: structType(fields),
        takesNulls: true,
        body: valuesOfPairs,
      };
    },
  }),
  scalar({
    usage: 'str_to_map(text[, pair_separator[, key_separator]])',
    description:
      'Splits text into a map. The separators are regular expressions, by default a comma and a colon.',
    example: ["str_to_map('a:1,b:2')", '{"a":"1","b":"2"}'],
    takes: [asText, optional(asText), optional(asText)],
    refusals: VAGUE_ON_TYPE,
    returns: mapType(STRING, STRING),
    takesNulls: true,
    body: textToMap,
  }),
];
