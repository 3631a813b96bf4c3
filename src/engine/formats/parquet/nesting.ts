import { boxedVector, type Vector, valuesOf, vectorOf } from '../../columns/vector.ts';
import { executionError } from '../../types/error.ts';
import type { Value } from '../../types/value.ts';
import { ensure } from '../binary/damage.ts';
import { compact, spread } from '../binary/presence.ts';
import { type LeafShape, leavesOf, type Shape } from './shape.ts';

/** One leaf's part of a row group. Levels that can only be 0 are left empty. */
export interface LeafData {
  readonly definitions: Uint8Array;
  readonly repetitions: Uint8Array;
  /** Only those that are defined. */
  readonly values: Vector;
}

class LeafCursor {
  readonly #data: LeafData;
  readonly #values: readonly Value[];
  #level = 0;
  #value = 0;

  constructor(data: LeafData) {
    this.#data = data;
    this.#values = valuesOf(data.values);
  }

  get definition(): number {
    return this.#data.definitions[this.#level] ?? 0;
  }

  get repetition(): number {
    return this.#data.repetitions[this.#level] ?? 0;
  }

  skip(): void {
    this.#level++;
  }

  take(): Value {
    ensure(this.#value < this.#values.length, 'the parts of a nested column do not agree');
    this.#level++;
    return this.#values[this.#value++]!;
  }
}

/** Makes a function that gives the next value of a shape each time it is called. */
function assembler(shape: Shape, cursors: ReadonlyMap<LeafShape, LeafCursor>): () => Value {
  const below = leavesOf(shape).map((leaf) => cursors.get(leaf)!);
  const first = below[0]!;
  const absent = <T>(value: T): T => {
    for (const cursor of below) cursor.skip();
    return value;
  };
  if (shape.kind === 'leaf') return () => (first.definition < shape.definedAt ? absent(null) : first.take());
  if (shape.kind === 'struct') {
    const fields = shape.fields.map((field) => assembler(field, cursors));
    const convert = shape.conversion?.convert ?? ((values) => values);
    return () => (first.definition < shape.definedAt ? absent(null) : convert(fields.map((next) => next())));
  }
  const nextElement = assembler(shape.element, cursors);
  return () => {
    if (first.definition < shape.definedAt) return absent(null);
    const elements: Value[] = first.definition === shape.definedAt ? absent([]) : [nextElement()];
    while (first.repetition === shape.repeatsAt) elements.push(nextElement());
    return shape.type.kind === 'map' ? new Map(elements as [Value, Value][]) : elements;
  };
}

/** A column from the data of its leaves, in their order. */
export function assemble(shape: Shape, leaves: readonly LeafData[], rows: number): Vector {
  if (shape.kind === 'leaf') {
    const { values, definitions } = leaves[0]!;
    return spread({ values, present: shape.definedAt > 0 ? definitions : null });
  }
  const cursors = new Map(leavesOf(shape).map((leaf, at) => [leaf, new LeafCursor(leaves[at]!)]));
  return boxedVector(Array.from({ length: rows }, assembler(shape, cursors)));
}

interface LeafLists {
  readonly definitions: number[];
  readonly repetitions: number[];
  readonly values: Value[];
}

/** Makes a function that appends a value of a shape. `enclosing` is the definition level of what holds it. */
function shredder(
  shape: Shape,
  enclosing: number,
  lists: ReadonlyMap<LeafShape, LeafLists>,
): (value: Value, repetition: number) => void {
  const below = leavesOf(shape).map((leaf) => lists.get(leaf)!);
  const mark = (definition: number, repetition: number): void => {
    for (const leaf of below) {
      leaf.definitions.push(definition);
      leaf.repetitions.push(repetition);
    }
  };
  const parts = shape.kind === 'leaf' ? [] : shape.kind === 'struct' ? shape.fields : [shape.element];
  const children = parts.map((part) =>
    shredder(part, shape.definedAt + Number(shape.kind === 'list'), lists),
  );
  return (value, repetition) => {
    if (value === null) {
      if (enclosing === shape.definedAt) throw executionError('Parquet cannot store a map whose key is NULL');
      mark(enclosing, repetition);
    } else if (shape.kind === 'leaf') {
      mark(shape.definedAt, repetition);
      below[0]!.values.push(value);
    } else if (shape.kind === 'struct') {
      for (const [at, append] of children.entries()) append((value as Value[])[at]!, repetition);
    } else {
      let count = 0;
      for (const element of value as Iterable<Value>)
        children[0]!(element, count++ ? shape.repeatsAt : repetition);
      if (count === 0) mark(shape.definedAt, repetition);
    }
  };
}

/** The reverse of `assemble`. */
export function shred(shape: Shape, vector: Vector, rows: number): LeafData[] {
  if (shape.kind === 'leaf') {
    const { values, present } = compact(vector);
    return [{ values, definitions: present ?? new Uint8Array(rows).fill(1), repetitions: new Uint8Array() }];
  }
  const lists = new Map<LeafShape, LeafLists>(
    leavesOf(shape).map((leaf) => [leaf, { definitions: [], repetitions: [], values: [] }]),
  );
  const append = shredder(shape, 0, lists);
  for (const value of valuesOf(vector)) append(value, 0);
  return [...lists].map(([leaf, { definitions, repetitions, values }]) => ({
    definitions: new Uint8Array(definitions),
    repetitions: new Uint8Array(leaf.maxRepetition > 0 ? repetitions : []),
    values: vectorOf(leaf.type, values),
  }));
}
