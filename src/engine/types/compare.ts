import { compareMoments } from './moment.ts';
import type { HiveType } from './type.ts';
import type { Exact, Moment, Value } from './value.ts';

/** Negative, zero or positive, as `Array.prototype.sort` wants. */
export type Comparator = (a: Value, b: Value) => number;

type NullOrder = 'first' | 'last';

/** Hive orders text by its UTF-8 bytes, which is by code point. JavaScript's `<` misplaces surrogate pairs. */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(i);
    if (x !== y) return x >= 0xd800 && y >= 0xd800 ? a.codePointAt(i)! - b.codePointAt(i)! : x - y;
  }
  return a.length - b.length;
}

/** NaN sorts after every number, as in Java. */
function compareNumbers(a: Exact, b: Exact): number {
  if (a < b) return -1;
  if (a > b) return 1;
  return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

function compareLists<T>(
  a: ArrayLike<T>,
  b: ArrayLike<T>,
  compare: (a: T, b: T, at: number) => number,
): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compare(a[i]!, b[i]!, i);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

function presentComparator(type: HiveType, nulls: NullOrder): Comparator {
  const inner = (part: HiveType): Comparator => comparatorFor(part, nulls);
  switch (type.kind) {
    case 'string':
    case 'char':
    case 'varchar':
      return (a, b) => compareText(a as string, b as string);
    case 'timestamp':
    case 'timestamplocaltz':
    case 'interval_day_time':
      return (a, b) => compareMoments(a as Moment, b as Moment);
    case 'binary':
      return (a, b) => compareLists(a as Uint8Array, b as Uint8Array, (x, y) => x - y);
    case 'array': {
      const element = inner(type.element);
      return (a, b) => compareLists(a as Value[], b as Value[], element);
    }
    case 'struct': {
      const fields = type.fields.map((field) => inner(field.type));
      return (a, b) => compareLists(a as Value[], b as Value[], (x, y, at) => fields[at]!(x, y));
    }
    case 'uniontype': {
      const members = type.members.map(inner);
      return (a, b) => {
        const [[tag, x], [otherTag, y]] = [a, b] as [[number, Value], [number, Value]];
        return tag - otherTag || members[tag]!(x, y);
      };
    }
    case 'map': {
      const [key, value] = [inner(type.key), inner(type.value)];
      const entries = (map: Value): [Value, Value][] =>
        [...(map as Map<Value, Value>)].sort(([x], [y]) => key(x, y));
      const size = (map: Value): number => (map as Map<Value, Value>).size;
      return (a, b) =>
        size(a) - size(b) ||
        compareLists(entries(a), entries(b), (x, y) => key(x[0], y[0]) || value(x[1], y[1]));
    }
    case 'void':
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'float':
    case 'double':
    case 'decimal':
    case 'date':
    case 'interval_year_month':
      return (a, b) => compareNumbers(a as Exact, b as Exact);
  }
}

/** The ascending order of a type. NULL, inside a value too, comes first unless `nulls` says otherwise. */
export function comparatorFor(type: HiveType, nulls: NullOrder = 'first'): Comparator {
  const compare = presentComparator(type, nulls);
  const sign = nulls === 'first' ? 1 : -1;
  return (a, b) =>
    a === null || b === null ? sign * Number(b === null) - sign * Number(a === null) : compare(a, b);
}
