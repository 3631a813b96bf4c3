import {
  arrayType,
  type Field,
  type HiveType,
  isPrimitive,
  mapType,
  partsOf,
  type Printer,
  STRING,
  structType,
  type Value,
} from '../engine/values.ts';

/** Names for a format that finds columns by name: a second `a` becomes `a_2`. */
export function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set(names);
  const seen = new Set<string>();
  return names.map((name) => {
    let unique = name;
    if (seen.has(name)) for (let copy = 2; taken.has(unique); copy++) unique = `${name}_${copy}`;
    seen.add(name);
    taken.add(unique);
    return unique;
  });
}

/** The columns' names, with `t.a` as `a` unless that makes two alike. */
export function withoutTables(fields: readonly Field[]): string[] {
  const short = fields.map(({ name }) => name.replace(/^\w+\.(?=\w+$)/, ''));
  return new Set(short).size === short.length ? short : fields.map(({ name }) => name);
}

interface Conversion {
  readonly type: HiveType;
  readonly convert: (value: Value) => Value;
}

/** Turns the parts of a type that `printerOf` answers for into text, however deep. Nothing if there are none. */
export function partsAsText(
  type: HiveType,
  printerOf: (part: HiveType) => Printer | undefined,
): Conversion | undefined {
  const print = printerOf(type);
  if (print) return keepingNull(STRING, print);
  if (isPrimitive(type)) return undefined;
  const conversions = partsOf(type).map((part) => partsAsText(part, printerOf));
  if (!conversions.some(Boolean)) return undefined;
  const types = partsOf(type).map((part, at) => conversions[at]?.type ?? part);
  const part = (value: Value, at: number): Value =>
    conversions[at] ? conversions[at].convert(value) : value;
  switch (type.kind) {
    case 'array':
      return keepingNull(arrayType(types[0]!), (items) => (items as Value[]).map((item) => part(item, 0)));
    case 'map':
      return keepingNull(
        mapType(types[0]!, types[1]!),
        (map) =>
          new Map(Array.from(map as Map<Value, Value>, ([key, item]) => [part(key, 0), part(item, 1)])),
      );
    case 'struct':
      return keepingNull(
        structType(type.fields.map(({ name }, at) => ({ name, type: types[at]! }))),
        (values) => (values as Value[]).map(part),
      );
    case 'uniontype':
      return keepingNull({ kind: 'uniontype', members: types }, (union) => {
        const [tag, member] = union as [number, Value];
        return [tag, part(member, tag)];
      });
  }
}

function keepingNull(type: HiveType, convert: (value: Value) => Value): Conversion {
  return { type, convert: (value) => (value === null ? null : convert(value)) };
}
