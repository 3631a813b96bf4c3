import type { Value } from '../../types/value.ts';

/** `LATE`, `LATE+` or `LATE*` in a pattern of matchpath. */
export interface PathStep {
  readonly symbol: number;
  readonly repeat: '' | '+' | '*';
}

/**
 * For each row of an ordered partition, the length of the path that starts there; 0 if none does. `truths` says for
 * each row which symbols hold. As in Hive, a repeat takes all that it can and gives nothing back; and where it reaches
 * the last row, `+` leaves that row to the next step, while `*` takes it whether or not its symbol holds.
 */
export function pathLengths(steps: readonly PathStep[], truths: readonly (readonly Value[])[]): number[] {
  const last = truths.length - 1;
  const runEnds = steps.map(({ symbol }) => {
    const ends = new Int32Array(truths.length).fill(last);
    for (let row = last - 1; row >= 0; row--) ends[row] = truths[row]![symbol] ? ends[row + 1]! : row;
    return ends;
  });
  return truths.map((_, start) => {
    let row = start;
    for (const [at, { symbol, repeat }] of steps.entries()) {
      if (repeat !== '*' && !truths[row]?.[symbol]) return 0;
      if (row > last) continue;
      row = repeat === '' ? row + 1 : runEnds[at]![row]!;
      if (repeat === '*' && row === last) row++;
    }
    return Math.max(1, row - start);
  });
}
