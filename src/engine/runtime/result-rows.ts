import { decodeBatch, encodeBatch } from '../columns/batch-codec.ts';
import type { Batch } from '../columns/batch.ts';
import { BatchMeter } from '../execution/memory.ts';
import { Holdings, type SpillSpace } from '../execution/spill/space.ts';
import { SpillFile } from '../execution/spill/spill-file.ts';
import { executionError } from '../types/error.ts';
import type { Field } from '../types/type.ts';

export const RESULT_TOO_LARGE = 'the result is too large to keep';

/** A result may spill this many budgets, so that a join without a condition does not fill the disk. */
const MOST_BUDGETS = 16;
const LEAST_LIMIT = 64 << 20;

/** Of a result that spills, the first screens stay in memory. */
const FIRST_ROWS = 256;

/** A result that nobody releases gives its blocks back when it is collected as garbage. */
const abandoned = new FinalizationRegistry<SpillFile>((file) => file.release());

/** The rows of a result. */
export interface ResultRows {
  /** All of them or, if there is a `file`, only the first. */
  readonly held: readonly Batch[];
  /** All of them, if they did not fit in the memory budget. */
  readonly file?: SpillFile;
}

/** Takes a statement's rows for its result, which outlives the statement and all else that it holds. */
export class ResultCollector {
  readonly #space: SpillSpace;
  readonly #meter = new BatchMeter();
  readonly #held: Batch[] = [];
  #fields: readonly Field[] = [];
  #bytes = 0;
  #file?: SpillFile;

  constructor(space: SpillSpace) {
    this.#space = space;
  }

  start(fields: readonly Field[]): void {
    this.#fields = fields;
  }

  async write(batch: Batch): Promise<void> {
    const { budget } = this.#space.options.memory;
    if (this.#file) {
      await this.#spill(this.#file, batch);
      if (this.#file.bytes <= Math.max(LEAST_LIMIT, MOST_BUDGETS * budget)) return;
      throw executionError(RESULT_TOO_LARGE, {
        explanation:
          'Add a LIMIT, or write the rows to files with INSERT OVERWRITE DIRECTORY or CREATE TABLE ... AS.',
      });
    }
    this.#held.push(batch);
    // Measuring reads the columns, which also lets go of the larger vectors that they were picked from.
    if ((this.#bytes += this.#meter.measure(batch)) <= budget) return;
    const types = this.#fields.map(({ type }) => type);
    this.#file = new SpillFile(new Holdings(this.#space), types, 'keep its result');
    const all = this.#held.splice(0);
    while (all.length > 0) await this.#spill(this.#file, all.shift()!);
  }

  async finish(): Promise<ResultRows> {
    const rows = { held: this.#held, file: this.#file };
    await rows.file?.finish();
    if (rows.file) abandoned.register(rows, rows.file);
    return rows;
  }

  /** For a statement that has failed. */
  abandon(): void {
    this.#file?.release();
  }

  async #spill(file: SpillFile, batch: Batch): Promise<void> {
    // A copy, which does not keep the rest of the batch in memory.
    if (file.rowCount < FIRST_ROWS)
      this.#held.push(decodeBatch(encodeBatch(batch.slice(0, FIRST_ROWS - file.rowCount))));
    await file.append(batch);
  }
}
