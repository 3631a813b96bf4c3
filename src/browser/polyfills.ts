// What Skep uses and an older Safari lacks. The page and each worker import this first.

function anySignal(signals: Iterable<AbortSignal>): AbortSignal {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) first.abort(signal.reason);
    signal.addEventListener('abort', () => first.abort(signal.reason), { signal: first.signal });
  }
  return first.signal;
}

function canParse(address: string, base?: string): boolean {
  try {
    return Boolean(new URL(address, base));
  } catch {
    return false;
  }
}

// Safari has them from 17.4 and 17.
if (!('any' in AbortSignal)) Object.assign(AbortSignal, { any: anySignal });
if (!('canParse' in URL)) Object.assign(URL, { canParse });
