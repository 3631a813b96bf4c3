import { inSharedMemory } from '../../columns/shared-memory.ts';
import { estimateBytes, estimateValuesBytes } from '../../columns/size.ts';
import { constantVector, type Dictionary, valuesOf, type Vector, vectorOf } from '../../columns/vector.ts';
import type { Finding } from '../../formats/finding.ts';
import type { ColumnBounds, Decoded, FileLayout, FileReader } from '../../formats/format.ts';
import { partitionConverter } from '../../formats/retyping.ts';
import { sameType } from '../../types/type.ts';
import type { Reading } from './reading.ts';

/** What an open reader and a kept vector cost beyond their data. It counts when files are many and small. */
const READER_BYTES = 4096;
const VECTOR_BYTES = 512;
/** A dictionary's strings, and about as much again for the table that finds them. */
const DICTIONARY_OVERHEAD = 2;

interface CachedColumn {
  readonly vector: Vector;
  readonly findings: readonly Finding[];
  readonly bytes: number;
}

interface CachedSplit {
  readonly length: number;
  /** Those of lines, not of columns. */
  findings: readonly Finding[];
  readonly columns: Map<number, CachedColumn>;
}

/** How a scan has the columns that it decodes kept. */
export interface Keeping {
  /** Says whether more may be kept. */
  readonly admit: (bytes: number) => boolean;
  /** In memory that workers can read. */
  readonly isShared: boolean;
}

/** What was done for a split before its turn. */
export interface Prepared {
  /** The columns of the layout that were missing then. */
  readonly columns: readonly number[];
  /** From the reader's `stages`. */
  readonly bytes?: readonly Uint8Array[];
  /** Those columns, from a worker. */
  readonly decoded?: Decoded;
}

/** One version of a file under one schema: its reader, which holds the dictionaries, and the vectors read so far. */
export class CachedFile {
  readonly reader: FileReader;
  /** As the reader was opened with it. */
  readonly layout: FileLayout;
  readonly #reading: Reading;
  readonly #splits: (CachedSplit | undefined)[] = [];
  readonly #dictionaryBytes = new WeakMap<Dictionary, number>();
  /** By split and column. */
  readonly #bounds = new Map<string, ColumnBounds | undefined>();
  /** The least recently used first. */
  readonly #usedColumns = new Set<number>();
  bytes = READER_BYTES;

  constructor(reader: FileReader, layout: FileLayout, reading: Reading) {
    this.layout = layout;
    this.reader = reader;
    this.#reading = reading;
  }

  /** The rows in the file, as it states them or judged from the splits read so far; nothing if none was. */
  get rows(): number | undefined {
    if (this.reader.statistics) return this.reader.statistics.rows.reduce((sum, rows) => sum + rows, 0);
    const known = this.#splits.filter((split) => split !== undefined);
    if (known.length === 0) return undefined;
    return Math.round(
      (known.reduce((sum, { length }) => sum + length, 0) * this.reader.splitCount) / known.length,
    );
  }

  vectorsOf(column: number): Vector[] {
    return this.#splits.flatMap((split) => split?.columns.get(column)?.vector ?? []);
  }

  /** For a column of the table, which a partition may lack, or hold as another type. */
  async bounds(split: number, column: number): Promise<ColumnBounds | undefined> {
    const stored = this.#reading.layout.columns[column];
    if (!stored || !sameType(stored.type, this.#reading.columns[column]!.type)) return undefined;
    const key = `${split} ${column}`;
    if (!this.#bounds.has(key)) this.#bounds.set(key, await this.reader.statistics?.bounds(split, column));
    return this.#bounds.get(key);
  }

  /** The columns of the layout that `read` would decode; undefined if it would not touch the file. */
  missing(index: number, columns: readonly number[]): number[] | undefined {
    const split = this.#splits[index];
    const missing = [...new Set(columns)].filter((column) => !split?.columns.has(column));
    return split && missing.length === 0 ? undefined : this.#stored(missing);
  }

  /** Decodes only those of the table's columns that are not kept yet. */
  async read(
    index: number,
    columns: readonly number[],
    keeping: Keeping,
    prepared?: Prepared,
  ): Promise<Decoded> {
    const found = columns.map((column) => this.#splits[index]?.columns.get(column));
    const missing = [...new Set(columns.filter((_, i) => !found[i]))];
    const fresh =
      missing.length > 0 || !this.#splits[index]
        ? await this.#decode(index, missing, keeping, prepared)
        : undefined;
    const { length, findings } = this.#splits[index]!;
    const all = columns.map((column, i) => found[i] ?? fresh!.get(column)!);
    return {
      length,
      vectors: all.map(({ vector }) => vector),
      findings: findings.concat(...all.map((column) => column.findings)),
    };
  }

  /** Puts these columns last in line to be forgotten. */
  use(columns: readonly number[]): void {
    for (const column of columns) {
      this.#usedColumns.delete(column);
      this.#usedColumns.add(column);
    }
  }

  /**
   * Frees so many bytes, if it has them outside the `spared` columns. The column used longest ago goes first, from the
   * file's end, since each split that loses a vector must be read whole again.
   */
  forget(bytes: number, spared: readonly number[] = []): boolean {
    const wanted = this.bytes - bytes;
    for (const column of this.#usedColumns) {
      if (spared.includes(column)) continue;
      for (let index = this.#splits.length - 1; index >= 0 && this.bytes > wanted; index--) {
        const columns = this.#splits[index]?.columns;
        this.bytes -= columns?.get(column)?.bytes ?? 0;
        columns?.delete(column);
      }
    }
    return this.bytes <= wanted;
  }

  #stored(columns: readonly number[]): number[] {
    return columns.filter((column) => column < this.#reading.layout.columns.length);
  }

  async #readStored(index: number, stored: readonly number[], prepared?: Prepared): Promise<Decoded> {
    const { stages } = this.reader;
    // Another scan may have changed what is kept since the split was prepared.
    if (prepared?.decoded && prepared.columns.join() === stored.join())
      return stages?.adopt(prepared.decoded, stored) ?? prepared.decoded;
    return prepared?.bytes ? stages!.decode(index, prepared.bytes, stored) : this.reader.read(index, stored);
  }

  async #decode(
    index: number,
    columns: readonly number[],
    { admit, isShared }: Keeping,
    prepared?: Prepared,
  ): Promise<Map<number, CachedColumn>> {
    const stored = this.#stored(columns);
    const { length, vectors, findings = [] } = await this.#readStored(index, stored, prepared);
    const split = (this.#splits[index] ??= { length, findings: [], columns: new Map() });
    // Decoding more columns can only bring more to light.
    split.findings = findings.filter(({ column }) => column === undefined);
    const decoded = new Map<number, CachedColumn>();
    for (const column of columns) {
      const vector = this.#toTableType(vectors[stored.indexOf(column)], column, length);
      const bytes = VECTOR_BYTES + estimateBytes(vector);
      const cached = { vector, bytes, findings: findings.filter((finding) => finding.column === column) };
      decoded.set(column, cached);
      if (split.columns.has(column) || !admit(bytes)) continue;
      if (isShared) cached.vector = inSharedMemory(vector);
      split.columns.set(column, cached);
      this.bytes += bytes + (vector.kind === 'dictionary' ? this.#growthOf(vector.dictionary) : 0);
    }
    return decoded;
  }

  #toTableType(vector: Vector | undefined, column: number, length: number): Vector {
    const { type } = this.#reading.columns[column]!;
    if (!vector) return constantVector(type, null, length);
    const stored = this.#reading.layout.columns[column]!.type;
    if (sameType(stored, type)) return vector;
    const cast = partitionConverter(stored, type);
    return vectorOf(
      type,
      valuesOf(vector).map((value) => (value === null ? null : cast(value))),
    );
  }

  #growthOf(dictionary: Dictionary): number {
    const before = this.#dictionaryBytes.get(dictionary) ?? 0;
    const bytes = Math.max(before, DICTIONARY_OVERHEAD * estimateValuesBytes(dictionary));
    this.#dictionaryBytes.set(dictionary, bytes);
    return bytes - before;
  }
}
