import { HiveError } from '../../engine/errors.ts';
import type { StageGraph } from '../../engine/explanations.ts';
import { Result } from '../../engine/running.ts';
import { uniqueId } from '../../engine/store.ts';
import type { ResultHandle } from '../queries.ts';
import type { Rows } from '../results/source.ts';

export const FIRST_ROWS = 128;

/** How many results may wait for their plans to be described, each holding on to rows of its run. */
const MOST_UNDESCRIBED = 4;

const NO_REPORT = { notes: [], log: [], fileEvents: [], reducerStarts: [], planRuns: [] };

export function resultGone(): never {
  throw new HiveError('This result is no longer held', { explanation: 'Run the statement again.' });
}

/** The results that views still show, by id. */
export class HeldResults {
  readonly #held = new Map<string, { readonly result: Result; readonly origin?: string }>();
  readonly #undescribed = new Set<string>();
  readonly #outdatedTests = new Map<string, Result['isOutdated']>();

  /** A result that is made from another, its `origin`, is released with it. */
  keep(result: Result, origin?: string): ResultHandle {
    const { fields: columns, rowCount, reducerStarts } = result;
    const id = uniqueId();
    this.#held.set(id, { result, origin });
    if (result.planRuns.length > 0) this.#undescribed.add(id);
    if (this.#undescribed.size > MOST_UNDESCRIBED)
      this.stageGraphsOf(this.#undescribed.values().next().value!);
    this.#outdatedTests.set(id, result.isOutdated);
    return { id, columns, rowCount, reducerStarts, firstRows: result.window(0, FIRST_ROWS) };
  }

  keepRows({ fields, batches }: Rows, origin: string): ResultHandle {
    return this.keep(new Result(fields, { held: batches }, NO_REPORT), origin);
  }

  get(id: string): Result {
    return this.#held.get(id)?.result ?? resultGone();
  }

  stageGraphsOf(id: string): StageGraph[] {
    this.#undescribed.delete(id);
    return this.get(id).stageGraphs;
  }

  /** The statement's own result, from which this one was made. */
  originOf(id: string): Result {
    const origin = this.#held.get(id)?.origin;
    return origin ? this.originOf(origin) : this.get(id);
  }

  isOutdated(id: string): boolean {
    return this.#outdatedTests.get(id)?.() ?? false;
  }

  release(id: string): void {
    this.#outdatedTests.delete(id);
    this.dropRows(id);
  }

  dropRows(id: string): void {
    this.#held.get(id)?.result.release();
    this.#held.delete(id);
    this.#undescribed.delete(id);
    for (const [other, { origin }] of this.#held) if (origin === id) this.release(other);
  }
}
