/** Resolves when `waiting` settles or the signal is aborted, whichever comes first. */
export function settledOrAborted(waiting: Promise<unknown>, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => resolve(signal?.removeEventListener('abort', end));
    if (signal?.aborted) return end();
    signal?.addEventListener('abort', end);
    waiting.then(end, end);
  });
}
