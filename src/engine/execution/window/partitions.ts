import type { WindowPartition } from '../../functions/definition.ts';
import type { Checkpoint } from '../context.ts';
import { NEW_PARTITION } from '../sort/sort-routines.ts';

const ROWS_BETWEEN_CHECKPOINTS = 1 << 16;

function listStarts(changes: Uint8Array): Int32Array {
  let count = 0;
  for (let row = 0; row < changes.length; row++) count = (count + Number(changes[row] === NEW_PARTITION)) | 0;
  const starts = new Int32Array(count + 1);
  for (let row = 0, at = 0; at < count; row++) {
    starts[at] = row;
    at = (at + Number(changes[row] === NEW_PARTITION)) | 0;
  }
  starts[count] = changes.length;
  return starts;
}

/** Where the partitions of sorted rows lie, and the runs of rows that tie within them. */
export class Partitions {
  readonly length: number;
  /** The first row of each partition, and then the number of rows. */
  readonly starts: Int32Array;
  readonly #changes: Uint8Array;
  #peers?: Pick<WindowPartition, 'peerStart' | 'peerEnd'>;

  /** `changes` are those of a sort into partitions. */
  constructor(changes: Uint8Array) {
    this.starts = listStarts(changes);
    this.length = changes.length;
    this.#changes = changes;
  }

  get count(): number {
    return this.starts.length - 1;
  }

  get peers(): Pick<WindowPartition, 'peerStart' | 'peerEnd'> {
    if (this.#peers) return this.#peers;
    const changes = this.#changes;
    const [peerStart, peerEnd] = [new Int32Array(this.length), new Int32Array(this.length)];
    for (let row = 0, start = 0; row < changes.length; row++) {
      peerStart[row] = start = Math.max(start, row & (-changes[row]! >> 31));
    }
    for (let row = changes.length - 1, end = changes.length; row >= 0; row--) {
      peerEnd[row] = end;
      end ^= (end ^ row) & (-changes[row]! >> 31);
    }
    return (this.#peers = { peerStart, peerEnd });
  }

  /** Each row's partition. */
  ids(): Int32Array {
    const changes = this.#changes;
    const ids = new Int32Array(this.length);
    for (let row = 0, id = -1; row < ids.length; row++) ids[row] = id += changes[row]! >> 1;
    return ids;
  }

  async each(visit: (start: number, end: number) => void, checkpoint: Checkpoint): Promise<void> {
    for (let index = 0, nextPause = 0; index < this.count; index++) {
      const end = this.starts[index + 1]!;
      visit(this.starts[index]!, end);
      if (end < nextPause) continue;
      nextPause = end + ROWS_BETWEEN_CHECKPOINTS;
      await checkpoint();
    }
  }
}
