// The embedded form runs in other people's pages. It stores nothing, and is given no way to the reader's own
// workspace, so it also works where a frame may not use storage. The page's code loads only after that is so.

function memoryStorage(): Pick<Storage, 'getItem' | 'setItem' | 'removeItem'> {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

Object.defineProperties(window, {
  localStorage: { value: memoryStorage() },
  sessionStorage: { value: memoryStorage() },
  indexedDB: { value: undefined },
});

void import('./start.tsx');
