// The frames of a partition that is in a file, found piece by piece as its rows go by.
import type { Batch } from '../../columns/batch.ts';
import type { Numbers, NumericVector } from '../../columns/vector.ts';
import type { Column } from '../../plan/expression.ts';
import type { Frame } from '../../plan/plan.ts';
import { BatchSizer } from '../batch-sizer.ts';
import type { Run } from '../run.ts';
import type { SpillFile } from './spill-file.ts';

const [PEER_GROUP, POSITION] = [0, 1];

export interface StoredPartition {
  /** Each row's peer group, its position for RANGE, and the arguments of the functions. */
  readonly file: SpillFile;
  readonly columns: readonly Column[];
  readonly isOrdered: boolean;
  /** What an offset of 1 is among the positions; undefined if the key has no distances. */
  readonly unit?: number;
  readonly run: Run;
}

/** Some rows of a partition with their frames, all counted from the partition's first row. */
export interface FramedRows {
  readonly rows: Batch;
  readonly first: number;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

type BoundFinder = (rows: Batch, first: number) => Promise<Int32Array>;

function numbersOf(rows: Batch, column: number): Numbers {
  return (rows.column(column) as NumericVector).values;
}

export function peerGroupOf(rows: Batch, row: number): number {
  return numbersOf(rows, PEER_GROUP)[row]!;
}

/** Finds for each row the first whose value is past (or, unless `isEnd`, at) its own plus `distance`. */
function rangeFinder(file: SpillFile, column: number, distance: number, isEnd: boolean): BoundFinder {
  let values: Numbers = new Float64Array(0);
  let [block, before, at] = [0, 0, 0];
  /** Fills the bounds from `row` on, and returns the first row whose bound is not in the block at hand. */
  function scan(own: Numbers, bounds: Int32Array, row: number): number {
    for (; row < own.length; row++) {
      const target = own[row]! + distance;
      while (at < values.length && (isEnd ? values[at]! <= target : values[at]! < target)) at++;
      if (at === values.length && block < file.blockCount) break;
      bounds[row] = before + at;
    }
    return row;
  }
  return async (rows) => {
    const [own, bounds] = [numbersOf(rows, column), new Int32Array(rows.length)];
    for (let row = scan(own, bounds, 0); row < own.length; row = scan(own, bounds, row)) {
      [before, at] = [before + values.length, 0];
      values = numbersOf(await file.readBlock(block++), column);
    }
    return bounds;
  };
}

function boundFinder({ file, unit }: StoredPartition, frame: Frame, isEnd: boolean): BoundFinder {
  const offset = isEnd ? frame.end : frame.start;
  if (frame.unit === 'range' && Number.isFinite(offset)) {
    return offset === 0 || !unit
      ? rangeFinder(file, PEER_GROUP, 0, isEnd)
      : rangeFinder(file, POSITION, offset * unit, isEnd);
  }
  return async ({ length }, first) => {
    const bounds = new Int32Array(length);
    const step = first + offset + Number(isEnd);
    for (let row = 0; row < length; row++) bounds[row] = Math.max(0, Math.min(file.rowCount, row + step));
    return bounds;
  };
}

/** The rows with their frames, in pieces that are short enough for Stop. */
export async function* framedRows(partition: StoredPartition, frame: Frame): AsyncGenerator<FramedRows> {
  const [startsOf, endsOf] = [boundFinder(partition, frame, false), boundFinder(partition, frame, true)];
  let first = 0;
  for await (const rows of new BatchSizer(partition.run.context).pieces(partition.file.read())) {
    yield { rows, first, starts: await startsOf(rows, first), ends: await endsOf(rows, first) };
    first += rows.length;
  }
}
