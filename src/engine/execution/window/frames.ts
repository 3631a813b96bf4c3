import { valueAt, type Vector } from '../../columns/vector.ts';
import type { WindowPartition } from '../../functions/definition.ts';
import type { Frame, SortKey } from '../../plan/plan.ts';
import { MICROS_PER_SECOND } from '../../types/moment.ts';
import { type HiveType, isMoment, isNumeric } from '../../types/type.ts';
import type { Partitions } from './partitions.ts';

/** Each row's frame. Within a partition, neither bound ever moves back. */
export type Frames = Pick<WindowPartition, 'frameStart' | 'frameEnd'>;

/** The first sort key, for RANGE frames with an offset. */
export interface RangeKey {
  readonly key: SortKey;
  readonly vector: () => Vector;
}

/** Whether each row's frame is its whole partition. With no ORDER BY all rows are peers. */
export function isWhole({ unit, start, end }: Frame, isOrdered: boolean): boolean {
  return (start === -Infinity && end === Infinity) || (unit === 'range' && !isOrdered);
}

/** What an offset of 1 is in a type's own values; undefined if the type has no distances. */
export function unitOf(type: HiveType): number | undefined {
  if (type.kind === 'decimal') return 10 ** type.scale;
  if (type.kind === 'timestamp' || type.kind === 'timestamplocaltz') return MICROS_PER_SECOND;
  return isNumeric(type) || type.kind === 'date' ? 1 : undefined;
}

/** The key as numbers that rise along the sort order. NULL is infinitely far from every value. */
export function positionsOf({ key, vector }: RangeKey, length: number): Float64Array {
  const values = vector();
  const positions = new Float64Array(length);
  const ofNull = key.nullsFirst ? -Infinity : Infinity;
  const wideUnit = isMoment(key.expression.type) ? 1000 : 1;
  for (let row = 0; row < length; row++) {
    const value = valueAt(values, row);
    const number = typeof value === 'bigint' ? Number(value) / wideUnit : (value as number);
    positions[row] = value === null ? ofNull : key.descending ? -number : number;
  }
  return positions;
}

/** For each row, the first row that is past (or, unless `isEnd`, at) its position plus `distance`. */
function rangeBound(
  partitions: Partitions,
  positions: Float64Array,
  distance: number,
  isEnd: boolean,
): Int32Array {
  const bounds = new Int32Array(partitions.length);
  for (let index = 0; index < partitions.count; index++) {
    const end = partitions.starts[index + 1]!;
    for (let row = partitions.starts[index]!, bound = row; row < end; row++) {
      const target = positions[row]! + distance;
      while (bound < end && (isEnd ? positions[bound]! <= target : positions[bound]! < target)) bound++;
      bounds[row] = bound;
    }
  }
  return bounds;
}

function rowBound(partitions: Partitions, offset: number): Int32Array {
  const bounds = new Int32Array(partitions.length);
  const step = Math.max(-partitions.length, Math.min(partitions.length, offset)) | 0;
  for (let index = 0; index < partitions.count; index++) {
    const start = partitions.starts[index]!;
    const end = partitions.starts[index + 1]!;
    for (let row = start; row < end; row++) bounds[row] = Math.max(start, Math.min(end, row + step));
  }
  return bounds;
}

export function framesOf(frame: Frame, partitions: Partitions, range: RangeKey | undefined): Frames {
  const unit = range && unitOf(range.key.expression.type);
  let positions: Float64Array | undefined;
  const boundOf = (offset: number, isEnd: boolean): Int32Array => {
    if (frame.unit === 'rows' || !Number.isFinite(offset))
      return rowBound(partitions, offset + Number(isEnd));
    // Where there are no distances, as between strings, any offset reaches only a row's peers.
    if (offset === 0 || !range || !unit) return isEnd ? partitions.peers.peerEnd : partitions.peers.peerStart;
    return rangeBound(
      partitions,
      (positions ??= positionsOf(range, partitions.length)),
      offset * unit,
      isEnd,
    );
  };
  return { frameStart: boundOf(frame.start, false), frameEnd: boundOf(frame.end, true) };
}
