import type { Result } from '../../engine/result.ts';
import { uniqueId } from '../../engine/storage/unique-id.ts';
import { HiveError } from '../../engine/types/error.ts';
import type { ResultHandle } from '../queries.ts';

const FIRST_ROWS = 128;

/** The results that views still show, by id. */
export class HeldResults {
  readonly #held = new Map<string, { readonly result: Result; readonly origin?: string }>();

  /** A result that is made from another, its `origin`, is released with it. */
  keep(result: Result, origin?: string): ResultHandle {
    if (origin !== undefined) this.get(origin);
    const { fields: columns, rowCount, reducerStarts } = result;
    const id = uniqueId();
    this.#held.set(id, { result, origin });
    return { id, columns, rowCount, reducerStarts, firstRows: result.window(0, FIRST_ROWS) };
  }

  get(id: string): Result {
    const held = this.#held.get(id);
    if (held) return held.result;
    throw new HiveError('This result is no longer held', { explanation: 'Run the statement again.' });
  }

  release(id: string): void {
    this.#held.delete(id);
    for (const [other, { origin }] of this.#held) if (origin === id) this.release(other);
  }
}
