import { unionType } from '../../types/coercion.ts';
import {
  type ArrayType,
  BIGINT,
  type Field,
  type HiveType,
  INT,
  isIntegral,
  type StructType,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { type Implementation, tableFunction, typesOf, unify } from '../define.ts';
import { type Argument, ArgumentError, type BoundTableFunction } from '../definition.ts';
import {
  anything,
  arrayOfStructs,
  constant,
  integer,
  matching,
  ofKind,
  repeated,
  WRONG_ARGUMENTS,
} from '../parameters.ts';

export function numberedColumns(prefix: string, types: readonly HiveType[]): Field[] {
  return types.map((type, i) => ({ name: `${prefix}${i}`, type }));
}

function bindExplode(type: HiveType): Implementation<BoundTableFunction> {
  if (type.kind === 'map') {
    return {
      columns: [
        { name: 'key', type: type.key },
        { name: 'value', type: type.value },
      ],
      body: (emit, map: Map<Value, Value> | null) => map?.forEach((value, key) => emit(key, value)),
    };
  }
  return {
    columns: [{ name: 'col', type: (type as ArrayType).element }],
    body: (emit, items: Value[] | null) => items?.forEach((item) => emit(item)),
  };
}

function bindStack([count, ...values]: readonly Argument[]): Implementation<BoundTableFunction> {
  const rows = Number(count!.constant);
  if (rows < 1) throw new ArgumentError(WRONG_ARGUMENTS, 'The number of rows must be at least 1', 0);
  const width = Math.ceil(values.length / rows);
  const types = Array.from({ length: width }, (_, column) =>
    unify(values, unionType, WRONG_ARGUMENTS, (i) => i % width === column),
  );
  return {
    parameters: [INT, ...values.map((_, i) => types[i % width]!)],
    columns: numberedColumns('col', types),
    body(emit, _rows: number, ...cells: Value[]) {
      for (let row = 0; row < rows; row++)
        emit(...types.map((_, column) => cells[row * width + column] ?? null));
    },
  };
}

export const exploders = [
  tableFunction({
    usage: 'explode(collection)',
    description: 'A row for each element of an array, or for each key and value of a map.',
    example: ["explode(array('a', 'b'))", 'a\nb'],
    takes: [
      {
        expects: 'an array or a map',
        accept: (type) => (type.kind === 'array' || type.kind === 'map' ? type : undefined),
      },
    ],
    bind: ([collection]) => bindExplode(collection!.type),
  }),
  tableFunction({
    usage: 'posexplode(array)',
    description: 'A row for each element, with its position from 0.',
    example: ["posexplode(array('a', 'b'))", '0\ta\n1\tb'],
    takes: [ofKind('array')],
    bind: ([array]) => ({
      columns: [
        { name: 'pos', type: INT },
        { name: 'val', type: (array!.type as ArrayType).element },
      ],
      body: (emit, items: Value[] | null) => items?.forEach((item, position) => emit(position, item)),
    }),
  }),
  tableFunction({
    usage: 'inline(array_of_structs)',
    description: 'A row for each struct, with a column for each field.',
    example: ["inline(array(struct(1, 'a'), struct(2, 'b')))", '1\ta\n2\tb'],
    takes: [arrayOfStructs],
    bind([array]) {
      const { fields } = (array!.type as ArrayType).element as StructType;
      const nulls = fields.map(() => null);
      return {
        columns: fields,
        body: (emit, structs: (Value[] | null)[] | null) =>
          structs?.forEach((cells) => emit(...(cells ?? nulls))),
      };
    },
  }),
  tableFunction({
    usage: 'stack(rows, value, ...)',
    description: 'Lays the values out in so many rows, filling the last with NULLs.',
    example: ["stack(2, 'a', 1, 'b')", 'a\t1\nb\tNULL'],
    takes: [constant(integer), anything, repeated(anything)],
    bind: bindStack,
  }),
  tableFunction({
    usage: 'replicate_rows(count, value, ...)',
    description: 'The arguments as a row, count times over.',
    example: ["replicate_rows(2L, 'a')", '2\ta\n2\ta'],
    takes: [matching('a whole number', isIntegral, BIGINT), anything, repeated(anything)],
    bind: (args) => ({
      columns: numberedColumns('col', typesOf(args)),
      body(emit, count: number | null, ...cells: Value[]) {
        for (let copy = 0; copy < (count ?? 0); copy++) emit(count, ...cells);
      },
    }),
  }),
];
