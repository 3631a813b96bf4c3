import { type Cell, type Chunk, ChunkBuilder } from '../chunk.ts';
import { checkWidth, type Source } from './source.ts';

/** An object of JSON, or an element of XML. */
export interface FileRecord {
  readonly value: Cell;
  readonly line: number;
}

/** Each key that any record has becomes a column. A record that is not an object goes in the column `value`. */
export class RecordSource implements Source {
  readonly headings: string[] = [];
  readonly chunks: AsyncIterable<Chunk>;
  readonly #positions = new Map<string, number>();

  constructor(records: AsyncIterable<readonly FileRecord[]>) {
    this.chunks = this.#read(records);
  }

  async *#read(pieces: AsyncIterable<readonly FileRecord[]>): AsyncGenerator<Chunk> {
    const builder = new ChunkBuilder();
    for await (const records of pieces) {
      for (const { value, line } of records) {
        const cells: Cell[] = [];
        if (value instanceof Map)
          for (const [key, member] of value) cells[this.#positionOf(key, line)] = member;
        else if (value !== null) cells[this.#positionOf('value', line)] = value;
        builder.add(cells, line);
      }
      yield* builder.take();
    }
    builder.end();
    yield* builder.take();
  }

  #positionOf(key: string, line: number): number {
    if (!this.#positions.has(key)) this.#positions.set(key, this.headings.push(key) - 1);
    checkWidth(this.headings.length, `line ${line}`);
    return this.#positions.get(key)!;
  }
}
