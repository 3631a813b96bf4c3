import type { WindowPartition } from '../../functions/definition.ts';
import type { Checkpoint } from '../context.ts';
import type { Word } from '../sort/sort-words.ts';
import type { Sorted } from '../sort/sorter.ts';

const NEW_PEERS = 1;
const NEW_PARTITION = 2;
const ROWS_BETWEEN_CHECKPOINTS = 1 << 16;

function markChanges({ values }: Word, order: Int32Array, changes: Uint8Array, change: number): void {
  for (let row = 1, previous = values[order[0]!]; row < order.length; row++) {
    const value = values[order[row]!];
    changes[row]! |= change & -Number(value !== previous);
    previous = value;
  }
}

/** Where the partitions of sorted rows lie, and the runs of rows that tie within them. */
export class Partitions {
  readonly length: number;
  /** The first row of each partition, and then the number of rows. */
  readonly starts: number[] = [];
  readonly #changes: Uint8Array;
  /** Finds the rows that tie. It runs on demand, since most window functions never ask. */
  readonly #markPeers: () => void;
  #peers?: Pick<WindowPartition, 'peerStart' | 'peerEnd'>;

  /** The first `partitionKeys` of the sort's keys are those of PARTITION BY. */
  constructor({ order, words }: Sorted, partitionKeys: number) {
    const changes = new Uint8Array(order.length);
    changes[0] = NEW_PARTITION;
    for (const word of words.slice(0, partitionKeys).flat()) markChanges(word, order, changes, NEW_PARTITION);
    this.#markPeers = () => {
      for (const word of words.slice(partitionKeys).flat()) markChanges(word, order, changes, NEW_PEERS);
    };
    for (let row = 0; row < changes.length; row++) if (changes[row]! >= NEW_PARTITION) this.starts.push(row);
    this.starts.push(changes.length);
    this.length = changes.length;
    this.#changes = changes;
  }

  get count(): number {
    return this.starts.length - 1;
  }

  get peers(): Pick<WindowPartition, 'peerStart' | 'peerEnd'> {
    if (this.#peers) return this.#peers;
    this.#markPeers();
    const changes = this.#changes;
    const [peerStart, peerEnd] = [new Int32Array(this.length), new Int32Array(this.length)];
    for (let row = 0, start = 0; row < changes.length; row++) {
      if (changes[row] !== 0) start = row;
      peerStart[row] = start;
    }
    for (let row = changes.length - 1, end = changes.length; row >= 0; row--) {
      peerEnd[row] = end;
      if (changes[row] !== 0) end = row;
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
