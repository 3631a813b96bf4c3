import { type KeyboardEvent, useState } from 'react';

interface Modifiers {
  readonly shiftKey: boolean;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
}

interface RowSelectionOptions {
  /** In the order shown. */
  readonly keys: readonly string[];
  readonly selected?: ReadonlySet<string>;
  readonly onSelect?: (keys: Set<string>) => void;
  /** Called when a key has moved the cursor. */
  readonly reveal: (index: number) => void;
  readonly open: (index: number) => void;
}

interface RowSelection {
  /** The row that keys act on. */
  readonly cursor: number;
  readonly click: (index: number, modifiers: Modifiers) => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

const STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
  ['PageDown', 15],
  ['PageUp', -15],
  ['End', Infinity],
  ['Home', -Infinity],
]);

/** Selects as a file manager does: Shift takes a range, and Ctrl or Cmd adds a row or moves without selecting. */
export function useRowSelection({
  keys,
  selected,
  onSelect,
  reveal,
  open,
}: RowSelectionOptions): RowSelection {
  const [place, setPlace] = useState<{ readonly anchor?: string; readonly cursor?: string }>({});
  const indexOf = (key?: string): number => Math.max(key === undefined ? 0 : keys.indexOf(key), 0);
  const cursor = indexOf(place.cursor);

  function click(index: number, { shiftKey, ctrlKey, metaKey }: Modifiers): void {
    const key = keys[index]!;
    const anchor = shiftKey ? indexOf(place.anchor) : index;
    const next = new Set(ctrlKey || metaKey ? selected : []);
    if (shiftKey || !next.delete(key)) {
      for (const each of keys.slice(Math.min(anchor, index), Math.max(anchor, index) + 1)) next.add(each);
    }
    setPlace({ anchor: keys[anchor], cursor: key });
    onSelect?.(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const step = STEPS.get(event.key);
    const isAdding = event.ctrlKey || event.metaKey;
    if (step !== undefined) {
      const index = Math.min(Math.max(cursor + step, 0), keys.length - 1);
      if (isAdding) setPlace({ ...place, cursor: keys[index] });
      else click(index, event);
      reveal(index);
    } else if (event.key === 'Enter') open(cursor);
    else if (event.key === ' ') click(cursor, { shiftKey: event.shiftKey, ctrlKey: true, metaKey: false });
    else if (event.key.toLowerCase() === 'a' && isAdding) onSelect?.(new Set(keys));
    else if (event.key === 'Escape' && selected?.size) onSelect?.(new Set());
    else return;
    event.preventDefault();
  }

  return { cursor, click, onKeyDown };
}
