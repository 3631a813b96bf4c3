import type { Batch } from '../../columns/batch.ts';
import { compileProjection } from '../../compiler/evaluate.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { HiveType } from '../../types/type.ts';
import type { Batches } from '../context.ts';
import { hashRows } from './hash-rows.ts';
import type { Holdings } from './space.ts';
import { SpillFile } from './spill-file.ts';

const MOST_PARTS = 64;

export interface Partitioning {
  readonly columns: readonly Column[];
  readonly keys: readonly Expression[];
  /** Rows that meet in one part under one seed are spread by another. */
  readonly seed: number;
  readonly purpose: string;
}

/** Deals rows to files by the hash of their keys. Within a file they keep their order. */
export class HashParts {
  readonly files: readonly SpillFile[];
  readonly #keysOf: (batch: Batch) => Batch;
  readonly #keyTypes: readonly HiveType[];
  readonly #seed: number;

  constructor({ columns, keys, seed, purpose }: Partitioning, holdings: Holdings) {
    const types = columns.map(({ type }) => type);
    const length = keys.length === 0 ? 1 : Math.min(MOST_PARTS, holdings.space.mostOpenFiles);
    this.files = Array.from({ length }, () => new SpillFile(holdings, types, purpose));
    this.#keysOf = compileProjection(keys, columns);
    this.#keyTypes = keys.map(({ type }) => type);
    this.#seed = seed;
  }

  async add(batch: Batch): Promise<void> {
    const parts = hashRows(this.#keysOf(batch), this.#keyTypes, this.#seed);
    const count = this.files.length;
    // A counting sort of the rows by their parts. Afterwards each place is where its part ends.
    const places = new Int32Array(count + 1);
    for (let row = 0; row < parts.length; row++) places[(parts[row] = (parts[row]! >>> 1) % count) + 1]!++;
    for (let part = 1; part <= count; part++) places[part]! += places[part - 1]!;
    const rows = new Int32Array(batch.length);
    for (let row = 0; row < parts.length; row++) rows[places[parts[row]!]!++] = row;
    for (const [part, file] of this.files.entries())
      await file.append(batch.take(rows.subarray(places[part - 1] ?? 0, places[part])));
  }

  async finish(): Promise<readonly SpillFile[]> {
    for (const file of this.files) await file.finish();
    return this.files;
  }

  async fill(batches: Batches): Promise<readonly SpillFile[]> {
    for await (const batch of batches) await this.add(batch);
    return this.finish();
  }
}
