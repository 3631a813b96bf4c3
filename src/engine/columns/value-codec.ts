// Values of any type as flat lists, for the columns that have no plainer form.
import type { Value } from '../types/value.ts';

export interface FlatValues {
  /** One for each value, and for each part of a complex value. */
  readonly tags: Uint8Array;
  /** Numbers, and the lengths of arrays, maps and binary values. */
  readonly numbers: Float64Array;
  /** Strings, and the digits of wide integers. */
  readonly texts: readonly (string | null)[];
  readonly binary: Uint8Array;
}

const [NULL, FALSE, TRUE, NUMBER, BIGINT, STRING, BINARY, ARRAY, MAP] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** The very object of the row before: a join or a window puts one array in many rows. */
const REPEAT = 9;

export function flattenValues(values: readonly Value[]): FlatValues {
  const [tags, numbers]: [number[], number[]] = [[], []];
  const texts: string[] = [];
  const binaries: Uint8Array[] = [];
  const counted = (tag: number, number: number): void => {
    tags.push(tag);
    numbers.push(number);
  };
  function add(value: Value): void {
    if (value === null) tags.push(NULL);
    else if (typeof value === 'boolean') tags.push(value ? TRUE : FALSE);
    else if (typeof value === 'number') counted(NUMBER, value);
    else if (typeof value !== 'object') {
      tags.push(typeof value === 'string' ? STRING : BIGINT);
      texts.push(String(value));
    } else if (value instanceof Uint8Array) {
      counted(BINARY, value.length);
      binaries.push(value);
    } else if (Array.isArray(value)) {
      counted(ARRAY, value.length);
      value.forEach(add);
    } else {
      const map = value as ReadonlyMap<Value, Value>;
      counted(MAP, map.size);
      for (const entry of map) entry.forEach(add);
    }
  }
  values.forEach((value, row) => {
    if (typeof value === 'object' && value === values[row - 1]) tags.push(REPEAT);
    else add(value);
  });
  const binary = new Uint8Array(binaries.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const bytes of binaries) {
    binary.set(bytes, offset);
    offset += bytes.length;
  }
  return { tags: new Uint8Array(tags), numbers: new Float64Array(numbers), texts, binary };
}

export function rebuildValues({ tags, numbers, texts, binary }: FlatValues): Value[] {
  const values: Value[] = [];
  let [tagAt, numberAt, textAt, byteAt] = [0, 0, 0, 0];
  function next(): Value {
    const tag = tags[tagAt++]!;
    if (tag <= TRUE) return tag === NULL ? null : tag === TRUE;
    if (tag === REPEAT) return values.at(-1)!;
    if (tag === STRING) return texts[textAt++]!;
    if (tag === BIGINT) return BigInt(texts[textAt++]!);
    const number = numbers[numberAt++]!;
    if (tag === NUMBER) return number;
    if (tag === BINARY) return binary.slice(byteAt, (byteAt += number));
    const parts: Value[] = [];
    while (parts.length < number) parts.push(tag === ARRAY ? next() : [next(), next()]);
    return tag === ARRAY ? parts : new Map(parts as [Value, Value][]);
  }
  while (tagAt < tags.length) values.push(next());
  return values;
}
