import type { GridRange } from './source.ts';

export interface Position {
  readonly row: number;
  readonly column: number;
}

/** The rectangle between the cell where selecting began and the cell it has reached. */
export interface Selection {
  readonly anchor: Position;
  readonly focus: Position;
}

export function rangeOf({ anchor, focus }: Selection): GridRange {
  return {
    rowStart: Math.min(anchor.row, focus.row),
    rowEnd: Math.max(anchor.row, focus.row) + 1,
    columnStart: Math.min(anchor.column, focus.column),
    columnEnd: Math.max(anchor.column, focus.column) + 1,
  };
}

/** Where a key leads, as in a spreadsheet; undefined for a key that does not move. */
export function positionAfter(
  { key, ctrlKey, metaKey }: Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey'>,
  from: Position,
  last: Position,
  pageRows: number,
): Position | undefined {
  const step = ctrlKey || metaKey ? Infinity : 1;
  const far = ctrlKey || metaKey ? Infinity : 0;
  const move = new Map<string, [rows: number, columns: number]>([
    ['ArrowUp', [-step, 0]],
    ['ArrowDown', [step, 0]],
    ['ArrowLeft', [0, -step]],
    ['ArrowRight', [0, step]],
    ['PageUp', [-pageRows, 0]],
    ['PageDown', [pageRows, 0]],
    ['Home', [-far, -Infinity]],
    ['End', [far, Infinity]],
  ]).get(key);
  return (
    move && {
      row: Math.max(0, Math.min(from.row + move[0], last.row)),
      column: Math.max(0, Math.min(from.column + move[1], last.column)),
    }
  );
}
