import type { Change } from './snapshot.ts';

/** How many records refer to each block. It is derived from the records and never stored, so it cannot drift. */
export class BlockReferences {
  readonly #counts = new Map<string, number>();

  has(block: string): boolean {
    return this.#counts.has(block);
  }

  /** The blocks that would gain their first reference, and those that would lose their last. */
  effectOf(changes: readonly Change[]): { adopted: string[]; released: string[] } {
    const adopted: string[] = [];
    const released: string[] = [];
    for (const [id, difference] of differences(changes)) {
      const count = this.#counts.get(id) ?? 0;
      if (count === 0) adopted.push(id);
      else if (count + difference === 0) released.push(id);
    }
    return { adopted, released };
  }

  apply(changes: readonly Change[]): void {
    for (const [id, difference] of differences(changes)) {
      const count = (this.#counts.get(id) ?? 0) + difference;
      if (count === 0) this.#counts.delete(id);
      else this.#counts.set(id, count);
    }
  }
}

function differences(changes: readonly Change[]): Map<string, number> {
  const result = new Map<string, number>();
  for (const { before, after } of changes) {
    for (const id of before?.blocks ?? []) result.set(id, (result.get(id) ?? 0) - 1);
    for (const id of after?.blocks ?? []) result.set(id, (result.get(id) ?? 0) + 1);
  }
  return result;
}
