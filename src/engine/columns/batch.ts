import { takeRanges } from './byte-ranges.ts';
import { composeRows, NO_ROW, slice, take, takeOrNull } from './take.ts';
import { utf8Vector, type Vector } from './vector.ts';

/** Some rows of a vector, not copied yet. */
export interface Selection {
  readonly kind: 'selection';
  readonly source: Vector;
  readonly rows: Int32Array;
  /** Whether a row may be `NO_ROW`. */
  readonly mayMiss: boolean;
}

type Slot = Vector | Selection;

/**
 * Rows as columns. Filters, joins and sorts only pick row numbers; a column is copied when somebody first reads it,
 * so one that passes through several of them is copied once, and one that nobody reads, never.
 */
export class Batch {
  readonly length: number;
  readonly #slots: Slot[];

  constructor(length: number, columns: readonly Slot[]) {
    this.length = length;
    this.#slots = [...columns];
  }

  get width(): number {
    return this.#slots.length;
  }

  column(index: number): Vector {
    const slot = this.#slots[index]!;
    if (slot.kind !== 'selection') return slot;
    return (this.#slots[index] = (slot.mayMiss ? takeOrNull : take)(slot.source, slot.rows));
  }

  /** As `column`, for one that is read and then dropped: its text is never copied out of a larger buffer. */
  borrow(index: number): Vector {
    const slot = this.#slots[index]!;
    if (slot.kind !== 'selection' || slot.source.kind !== 'utf8' || slot.mayMiss) return this.column(index);
    return utf8Vector(takeRanges(slot.source, slot.rows), slot.source.isAscii);
  }

  borrowAll(): Vector[] {
    return this.#slots.map((_, index) => this.borrow(index));
  }

  /** A column without copying it: the vector, or the vector and the row numbers selected from it. */
  peek(index: number): Vector | Selection {
    return this.#slots[index]!;
  }

  formOf(index: number): Vector['kind'] {
    const slot = this.#slots[index]!;
    return slot.kind === 'selection' ? slot.source.kind : slot.kind;
  }

  columns(): Vector[] {
    return this.#slots.map((_, index) => this.column(index));
  }

  /** The given rows, in the given order. `rows` must not change afterwards. */
  take(rows: Int32Array): Batch {
    return this.#select(rows, false);
  }

  /** As `take`, but `NO_ROW` gives a row of NULLs. */
  takeOrNull(rows: Int32Array): Batch {
    return this.#select(rows, this.width > 0 && rows.includes(NO_ROW));
  }

  #select(rows: Int32Array, mayMiss: boolean): Batch {
    const composed = new Map<Int32Array, Int32Array>();
    const slots = this.#slots.map((slot): Selection => {
      if (slot.kind !== 'selection') return { kind: 'selection', source: slot, rows, mayMiss };
      if (!composed.has(slot.rows)) composed.set(slot.rows, composeRows(slot.rows, rows, mayMiss));
      return { ...slot, rows: composed.get(slot.rows)!, mayMiss: mayMiss || slot.mayMiss };
    });
    return new Batch(rows.length, slots);
  }

  slice(start: number, end: number): Batch {
    end = Math.min(end, this.length);
    if (start === 0 && end === this.length) return this;
    const parts = new Map<Int32Array, Int32Array>();
    const slots = this.#slots.map((slot): Slot => {
      if (slot.kind !== 'selection') return slice(slot, start, end);
      if (!parts.has(slot.rows)) parts.set(slot.rows, slot.rows.subarray(start, end));
      return { ...slot, rows: parts.get(slot.rows)! };
    });
    return new Batch(end - start, slots);
  }

  /** The same rows with other columns: each is a position in this batch, or a new vector. */
  project(columns: readonly (number | Vector)[]): Batch {
    return new Batch(
      this.length,
      columns.map((column) => (typeof column === 'number' ? this.#slots[column]! : column)),
    );
  }

  /** This batch's columns, then those of another with as many rows. */
  beside(other: Batch): Batch {
    return new Batch(this.length, [...this.#slots, ...other.#slots]);
  }

  /** The same rows in batches of at most `size`. */
  *split(size: number): Generator<Batch> {
    for (let start = 0; start < this.length; start += size) yield this.slice(start, start + size);
  }
}
