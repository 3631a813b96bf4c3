import { DOUBLE, type HiveType, INT } from '../../types/type.ts';
import { type Manual, windowFunction } from '../define.ts';
import { ArgumentError, type WindowFunction, type WindowPartition } from '../definition.ts';
import { anything, constant, integer, repeated, WRONG_TYPE } from '../parameters.ts';

/** Hive lets these take arguments, and ignores them. */
function ranking(
  manual: Manual,
  returns: HiveType,
  number: (partition: WindowPartition, out: Float64Array) => void,
): WindowFunction {
  return windowFunction({ ...manual, takes: [repeated(anything)], returns, number });
}

/** The first tiles take one row more each, until the remainder is used up. */
function numberTiles(tiles: number, { start, end, from, to }: WindowPartition, out: Float64Array): void {
  const size = Math.floor((end - start) / tiles);
  const larger = (end - start) % tiles;
  for (let row = from; row < to; row++) {
    const place = row - start;
    out[row] = 1 + Math.floor(place < larger * (size + 1) ? place / (size + 1) : (place - larger) / size);
  }
}

export const ranks = [
  ranking(
    {
      usage: 'row_number()',
      description: 'Numbers the rows of each partition from 1.',
      example: ['row_number() OVER (ORDER BY y)', '1\n2\n3\n4'],
    },
    INT,
    ({ start, from, to }, out) => {
      for (let row = from; row < to; row++) out[row] = row - start + 1;
    },
  ),
  ranking(
    {
      usage: 'rank()',
      description: 'The place in the order. Rows that tie share a place, and the next places are skipped.',
      example: ['rank() OVER (ORDER BY x)', '1\n2\n2\n4'],
    },
    INT,
    ({ start, from, to, peerStart }, out) => {
      for (let row = from; row < to; row++) out[row] = peerStart[row]! - start + 1;
    },
  ),
  ranking(
    {
      usage: 'dense_rank()',
      description: 'As rank, but no place is skipped after a tie.',
      example: ['dense_rank() OVER (ORDER BY x)', '1\n2\n2\n3'],
    },
    INT,
    ({ from, to, earlierPeerGroups, peerStart }, out) => {
      for (let row = from, rank = earlierPeerGroups; row < to; row++)
        out[row] = peerStart[row] === row ? ++rank : rank;
    },
  ),
  ranking(
    {
      usage: 'percent_rank()',
      description: 'The rank on a scale from 0 to 1.',
      example: ['round(percent_rank() OVER (ORDER BY x), 2)', '0.0\n0.33\n0.33\n1.0'],
    },
    DOUBLE,
    ({ start, end, from, to, peerStart }, out) => {
      for (let row = from; row < to; row++)
        out[row] = (peerStart[row]! - start) / Math.max(1, end - start - 1);
    },
  ),
  ranking(
    {
      usage: 'cume_dist()',
      description: 'The share of the rows that come before this one or tie with it.',
      example: ['cume_dist() OVER (ORDER BY x)', '0.25\n0.75\n0.75\n1.0'],
    },
    DOUBLE,
    ({ start, end, from, to, peerEnd }, out) => {
      for (let row = from; row < to; row++) out[row] = (peerEnd[row]! - start) / (end - start);
    },
  ),
  windowFunction({
    usage: 'ntile(tiles)',
    description:
      'Cuts the partition into tiles of nearly equal size, and gives the number of the tile, from 1.',
    example: ['ntile(3) OVER (ORDER BY y)', '1\n1\n2\n3'],
    takes: [constant(integer)],
    bind([count]) {
      const tiles = Number(count!.constant);
      if (tiles < 1) throw new ArgumentError(WRONG_TYPE, 'The number of tiles must be at least 1', 0);
      return { returns: INT, number: (partition, out) => numberTiles(tiles, partition, out) };
    },
  }),
];
