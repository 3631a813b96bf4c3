// Adding the running values of later rows to those of earlier ones. `templates/accumulate.ts` describes the cells.
import type { Slot } from '../../compiler/templates/accumulate.ts';

/** The cells of some groups. Group `n` of `later` is group `groups[n]` of `earlier`. */
export interface CellPair {
  readonly earlier: Float64Array;
  readonly later: Float64Array;
  readonly groups: Int32Array;
  readonly stride: number;
}

function addCell({ earlier, later, groups, stride }: CellPair, offset: number): void {
  for (let group = 0, from = offset; from < later.length; group++, from += stride)
    earlier[groups[group]! * stride + offset]! += later[from]!;
}

function addExactly({ earlier, later, groups, stride }: CellPair, { offset, overflow }: Slot): void {
  for (let group = 0, from = offset + 1; from < later.length; group++, from += stride) {
    const to = groups[group]! * stride + offset + 1;
    if (Math.abs(earlier[to]! + later[from]!) > Number.MAX_SAFE_INTEGER) {
      overflow(groups[group]!, earlier[to]!);
      earlier[to] = 0;
    }
    earlier[to]! += later[from]!;
  }
}

function keepExtremes({ earlier, later, groups, stride }: CellPair, { offset, method }: Slot): void {
  for (let group = 0, from = 0; from < later.length; group++, from += stride) {
    if (later[from] === later[from + offset]) continue;
    const to = groups[group]! * stride;
    const [best, value] = [earlier[to + offset + 1]!, later[from + offset + 1]!];
    const [low, high] = method === 'min' ? [value, best] : [best, value];
    // NaN is the greatest of all.
    if (earlier[to] === earlier[to + offset] || (!(low >= high) && !Number.isNaN(low)))
      earlier[to + offset + 1] = value;
  }
}

function mergeSlot(pair: CellPair, slot: Slot): void {
  switch (slot.method) {
    case 'rows':
    case 'fold':
      return;
    case 'count':
      break;
    case 'floating-sum':
      addCell(pair, slot.offset + 1);
      break;
    case 'exact-sum':
      addExactly(pair, slot);
      break;
    case 'min':
    case 'max':
      keepExtremes(pair, slot);
  }
  addCell(pair, slot.offset);
}

export function mergeCells(pair: CellPair, slots: readonly Slot[]): void {
  for (const slot of slots) mergeSlot(pair, slot);
  addCell(pair, 0);
}

/** Zeroes one cell of each group. Gives the function that adds the old values back. */
export function setCellAside(
  cells: Float64Array,
  stride: number,
  offset: number,
): (grown: Float64Array) => void {
  const earlier = new Float64Array(cells.length / stride);
  for (let group = 0, at = offset; at < cells.length; group++, at += stride) {
    earlier[group] = cells[at]!;
    cells[at] = 0;
  }
  return (grown) => {
    for (let group = 0, at = offset; group < earlier.length; group++, at += stride)
      grown[at]! += earlier[group]!;
  };
}
