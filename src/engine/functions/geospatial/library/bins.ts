// Square bins for counting points. Hive numbers them row by row from the top left of a grid around the origin.
import { exactOf } from '../../../types/exact.ts';
import type { Exact } from '../../../types/value.ts';
import { type Geometry, rectangle } from './geometry.ts';
import { positionOfPoint } from './parts.ts';

/** The most bins along a side for which every number fits a BIGINT. */
const MOST_ALONG_SIDE = Math.floor(Math.sqrt(2 ** 63));

interface Grid {
  /** From the origin to each edge. */
  readonly reach: number;
  readonly columns: bigint;
}

function gridOf(binSize: number): Grid | undefined {
  if (!(binSize > 0 && binSize < Infinity)) return undefined;
  const side = MOST_ALONG_SIDE * Math.min(binSize, 1);
  return { reach: side / 2, columns: BigInt(Math.ceil(side / binSize)) };
}

/** NULL for a point beyond the grid, whose number would be that of another bin. */
export function bin(binSize: number, point: Geometry): Exact | null {
  const [grid, position] = [gridOf(binSize), positionOfPoint(point)];
  if (!grid || !position) return null;
  const [x, y] = position;
  if (Math.max(Math.abs(x), Math.abs(y)) >= grid.reach) return null;
  const [row, column] = [(grid.reach - y) / binSize, (x + grid.reach) / binSize];
  return exactOf(BigInt(Math.trunc(row)) * grid.columns + BigInt(Math.trunc(column)));
}

export function binEnvelope(binSize: number, which: Exact | Geometry): Geometry | null {
  const [grid, id] = [gridOf(binSize), typeof which === 'object' ? bin(binSize, which) : which];
  if (!grid || id === null || id < 0) return null;
  const left = Number(BigInt(id) % grid.columns) * binSize - grid.reach;
  const top = grid.reach - Number(BigInt(id) / grid.columns) * binSize;
  return rectangle(left, top - binSize, left + binSize, top);
}
