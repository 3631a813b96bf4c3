/** Shortcuts are written `Mod+Shift+Enter`: Mod is Command on Apple's keyboards and Control elsewhere. */

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

const LABELS = new Map(Object.entries(isApple ? { Mod: '⌘', Shift: '⇧', Alt: '⌥' } : { Mod: 'Ctrl' }));

export function keyLabels(shortcut: string): string[] {
  return shortcut.split('+').map((key) => LABELS.get(key) ?? key);
}

export function matchesShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const keys = shortcut.split('+');
  const key = keys.at(-1)!;
  // Option changes the letter that a key types, so only then is a letter known by its place.
  const isKey = event.altKey ? event.code === `Key${key}` : event.key?.toUpperCase() === key.toUpperCase();
  return (
    isKey &&
    keys.includes('Mod') === (isApple ? event.metaKey : event.ctrlKey) &&
    keys.includes('Shift') === event.shiftKey &&
    keys.includes('Alt') === event.altKey
  );
}
