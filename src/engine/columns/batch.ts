import { gatherIntegers, NO_ROW, slice, take } from './take.ts';
import type { Vector } from './vector.ts';

/** Some rows of a vector, not copied yet. */
interface Selection {
  readonly kind: 'selection';
  readonly source: Vector;
  readonly rows: Int32Array;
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
    return slot.kind === 'selection' ? (this.#slots[index] = take(slot.source, slot.rows)) : slot;
  }

  columns(): Vector[] {
    return this.#slots.map((_, index) => this.column(index));
  }

  /** The given rows, in the given order; `NO_ROW` gives a row of NULLs. `rows` must not change afterwards. */
  take(rows: Int32Array): Batch {
    const composed = new Map<Int32Array, Int32Array>();
    const slots = this.#slots.map((slot): Selection => {
      if (slot.kind !== 'selection') return { kind: 'selection', source: slot, rows };
      if (!composed.has(slot.rows)) composed.set(slot.rows, gatherIntegers(slot.rows, rows, NO_ROW));
      return { kind: 'selection', source: slot.source, rows: composed.get(slot.rows)! };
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
      return { kind: 'selection', source: slot.source, rows: parts.get(slot.rows)! };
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
