/** Chromium frees a deleted Blob only once its handles are collected as garbage, which takes some seconds. */
const HELD_MILLISECONDS = 10_000;
const UNHELD_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 250;

/** Knows whether the browser may still be about to free the space of blocks that were deleted. */
export class FreedSpace {
  readonly #held = new Set<string>();
  #expectedUntil = 0;

  noteHandle(block: string): void {
    this.#held.add(block);
  }

  noteDeleted(blocks: readonly string[]): void {
    const wereHeld = blocks.filter((block) => this.#held.delete(block)).length > 0;
    const until = performance.now() + (wereHeld ? HELD_MILLISECONDS : UNHELD_MILLISECONDS);
    this.#expectedUntil = Math.max(this.#expectedUntil, until);
  }

  /** Resolves to true, after a while, if a write that found no room is worth another try. */
  async awaitMore(): Promise<boolean> {
    if (performance.now() > this.#expectedUntil) return false;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    return true;
  }
}
