import type { Batch } from '../../columns/batch.ts';
import { valuesOf } from '../../columns/vector.ts';
import { type Printer, plainPrinterFor } from '../../types/print.ts';
import type { Field } from '../../types/type.ts';

const FNV_PRIME = 0x0100_0193;

/** A checksum of rows that does not depend on how they are batched. NULL counts as empty, as it does in a CSV file. */
export class RowDigest {
  readonly #printers: readonly Printer[];
  readonly #hashes: number[];

  constructor(columns: readonly Field[]) {
    this.#printers = columns.map(({ type }) => plainPrinterFor(type));
    this.#hashes = columns.map(() => 1);
  }

  add(batch: Batch): void {
    this.#printers.forEach((print, column) => {
      let hash = this.#hashes[column]!;
      for (const value of valuesOf(batch.column(column))) {
        const text = value === null ? '' : print(value);
        for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
        hash = Math.imul(~hash, FNV_PRIME);
      }
      this.#hashes[column] = hash;
    });
  }

  equals(other: RowDigest): boolean {
    return this.#hashes.every((hash, column) => hash === other.#hashes[column]);
  }
}
