import { commonType, unionType } from '../../types/coercion.ts';
import { type Comparator, comparatorFor } from '../../types/compare.ts';
import { plainPrinterFor, nestedPrinterFor } from '../../types/print.ts';
import {
  type ArrayType,
  arrayType,
  type HiveType,
  INT,
  isPrimitive,
  partsOf,
  STRING,
  type StructType,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { type Manual, scalar, unify } from '../define.ts';
import { type Argument, ArgumentError, type ScalarFunction } from '../definition.ts';
import {
  anything,
  arrayOfStructs,
  constant,
  integer,
  ofKind,
  optional,
  type Parameter,
  repeated,
  text,
  WRONG_TYPE,
} from '../parameters.ts';

const array = ofKind('array');
const sortable: Parameter = {
  expects: 'an array of values that can be ordered',
  accept: (type) => (type.kind === 'array' && type.element.kind !== 'uniontype' ? type : undefined),
};

function elementOf(argument: Argument | undefined): HiveType {
  return (argument!.type as ArrayType).element;
}

/** An array and a value, brought to one type of element. */
function withElement([items, value]: readonly Argument[]): {
  type: HiveType;
  parameters: HiveType[];
  compare: Comparator;
} {
  const element = unify([{ type: elementOf(items) }, value!], unionType, WRONG_TYPE);
  const type = arrayType(element);
  return { type, parameters: [type, element], compare: comparatorFor(element) };
}

/** Gives equal values a key that a `Set` or `Map` takes as equal. */
export function identityFor(type: HiveType): (value: Value) => Value {
  return isPrimitive(type) && type.kind !== 'binary'
    ? (value) => value
    : type.kind === 'binary'
      ? String
      : nestedPrinterFor(type);
}

function orderByFields({ fields }: StructType, args: readonly Argument[]): Comparator {
  const names = args.map((argument) => (argument.constant as string | null)?.toLowerCase());
  const direction = names.length > 1 && /^(?:a|de)sc$/.test(names.at(-1)!) ? names.pop() : 'asc';
  const keys = names.map((name, i) => {
    const at = fields.findIndex((field) => field.name.toLowerCase() === name);
    if (at < 0) throw new ArgumentError(WRONG_TYPE, `The structs have no field ${name}`, i + 1);
    return { at, compare: comparatorFor(fields[at]!.type) };
  });
  const field = (struct: Value, at: number): Value => (struct as Value[] | null)?.[at] ?? null;
  return (a, b) =>
    (direction === 'asc' ? 1 : -1) *
    keys.reduce((order, { at, compare }) => order || compare(field(a, at), field(b, at)), 0);
}

function extreme(name: 'min' | 'max', result: string): ScalarFunction {
  return scalar({
    usage: `array_${name}(array)`,
    description: `The ${name === 'min' ? 'least' : 'greatest'} element that is not NULL. From Hive 4.`,
    example: [`array_${name}(array(2, NULL, 7))`, result],
    takes: [sortable],
    bind([items]) {
      const compare = comparatorFor(elementOf(items));
      const sign = name === 'max' ? 1 : -1;
      const better = (best: Value, item: Value): Value =>
        best === null || (item !== null && sign * compare(item, best) > 0) ? item : best;
      return { returns: elementOf(items), body: (values: Value[]) => values.reduce(better, null) };
    },
  });
}

/** The distinct elements that `choose` takes, given a test for being in the last array. */
function setOperation(
  manual: Manual,
  arrays: number,
  choose: (arrays: Value[][], isInLast: (item: Value) => boolean) => Value[],
): ScalarFunction {
  return scalar({
    ...manual,
    takes: new Array<Parameter>(arrays).fill(array),
    bind(args) {
      const returns = unify(args, commonType, WRONG_TYPE);
      const identity = identityFor(partsOf(returns)[0]!);
      const body = (...values: Value[][]): Value => {
        const last = new Set(values.at(-1)!.map(identity));
        const chosen = choose(values, (item) => last.has(identity(item)));
        return [...new Map(chosen.map((item) => [identity(item), item])).values()];
      };
      return { parameters: args.map(() => returns), returns, body };
    },
  });
}

export const arrayFunctions = [
  scalar({
    usage: 'sort_array(array)',
    description: 'The elements in ascending order, NULLs first.',
    example: ['sort_array(array(3, 1, 2))', '[1,2,3]'],
    takes: [sortable],
    bind([items]) {
      const compare = comparatorFor(elementOf(items));
      return { returns: items!.type, body: (values: Value[]) => values.toSorted(compare) };
    },
  }),
  scalar({
    usage: "sort_array_by(array_of_structs, field, ...[, 'ASC' | 'DESC'])",
    description: 'The structs in the order of some of their fields.',
    example: ["sort_array_by(array(struct(1), struct(2)), 'col1', 'DESC')", '[{"col1":2},{"col1":1}]'],
    takes: [arrayOfStructs, constant(text), repeated(constant(text))],
    bind([items, ...names]) {
      const compare = orderByFields(elementOf(items) as StructType, names);
      return { returns: items!.type, body: (values: Value[]) => values.toSorted(compare) };
    },
  }),
  extreme('min', '2'),
  extreme('max', '7'),
  scalar({
    usage: 'array_slice(array, start, length)',
    description: 'So many elements from a start, counted from 0. From Hive 4.',
    example: ['array_slice(array(5, 6, 7, 8), 1, 2)', '[6,7]'],
    takes: [array, integer, integer],
    bind: ([items]) => ({
      returns: items!.type,
      body: (values: Value[], start: number, length: number) =>
        start < 0 || length < 0 ? [] : values.slice(start, start + length),
    }),
  }),
  scalar({
    usage: 'array_remove(array, value)',
    description: 'The array without the elements that equal the value. From Hive 4.',
    example: ['array_remove(array(1, 2, 1, 3), 1)', '[2,3]'],
    takes: [array, anything],
    bind(args) {
      const { type, parameters, compare } = withElement(args);
      const body = (values: Value[], unwanted: Value): Value =>
        values.filter((value) => compare(value, unwanted) !== 0);
      return { parameters, returns: type, body };
    },
  }),
  scalar({
    usage: 'array_position(array, value)',
    description:
      'The place of the first element that equals the value, counted from 1; 0 if none does. From Hive 4.',
    example: ["array_position(array('a', 'b'), 'b')", '2'],
    takes: [array, anything],
    bind(args) {
      const { parameters, compare } = withElement(args);
      const body = (values: Value[], wanted: Value): number =>
        values.findIndex((value) => compare(value, wanted) === 0) + 1;
      return { parameters, returns: INT, body };
    },
  }),
  scalar({
    usage: 'array_append(array, value)',
    description: 'The array with one more element at its end. From Hive 4.',
    example: ['array_append(array(1, 2), 3)', '[1,2,3]'],
    takes: [array, anything],
    bind(args) {
      const { type, parameters } = withElement(args);
      const body = (values: Value[] | null, value: Value): Value => values && [...values, value];
      return { parameters, returns: type, takesNulls: true, body };
    },
  }),
  scalar({
    usage: 'array_compact(array)',
    description: 'The array without its NULLs. From Hive 4.',
    example: ['array_compact(array(1, NULL, 3))', '[1,3]'],
    takes: [array],
    bind: ([items]) => ({
      returns: items!.type,
      body: (values: Value[]) => values.filter((value) => value !== null),
    }),
  }),
  scalar({
    usage: 'array_join(array, separator[, null_text])',
    description: 'The elements as one text. NULLs are skipped unless a text is given for them. From Hive 4.',
    example: ["array_join(array(1, NULL, 3), '+')", '1+3'],
    takes: [array, text, optional(text)],
    bind([items]) {
      const print = plainPrinterFor(elementOf(items));
      const body = (values: Value[], separator: string, ofNull?: string): string =>
        values.flatMap((value) => (value === null ? (ofNull ?? []) : print(value))).join(separator);
      return { returns: STRING, body };
    },
  }),
  setOperation(
    {
      usage: 'array_distinct(array)',
      description: 'Each element once. From Hive 4.',
      example: ['array_distinct(array(2, 1, 2))', '[2,1]'],
    },
    1,
    ([a]) => a!,
  ),
  setOperation(
    {
      usage: 'array_union(a, b)',
      description: 'The elements of either array, each once. From Hive 4.',
      example: ['array_union(array(1, 2), array(2, 3))', '[1,2,3]'],
    },
    2,
    ([a, b]) => [...a!, ...b!],
  ),
  setOperation(
    {
      usage: 'array_intersect(a, b)',
      description: 'The elements of both arrays, each once. From Hive 4.',
      example: ['array_intersect(array(1, 2), array(2, 3))', '[2]'],
    },
    2,
    ([a], isInB) => a!.filter(isInB),
  ),
  setOperation(
    {
      usage: 'array_except(a, b)',
      description: 'The elements of a that b lacks, each once. From Hive 4.',
      example: ['array_except(array(1, 2), array(2, 3))', '[1]'],
    },
    2,
    ([a], isInB) => a!.filter((item) => !isInB(item)),
  ),
];
