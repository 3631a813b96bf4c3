import type { TemporaryBlocks } from '../../storage/temporary-blocks.ts';
import { type Memory, Reservation } from '../memory.ts';
import { BlockQueue } from './block-queue.ts';

export interface SpillOptions {
  readonly memory: Memory;
  readonly blocks: TemporaryBlocks;
  readonly batchSize: number;
  readonly checkpoint: () => Promise<void>;
  /** Hears of each block: what needed it, in words that complete "spilling to", and the bytes spilled so far. */
  readonly onSpill?: (purpose: string, totalBytes: number) => void;
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** Where one statement spills, and the sizes that follow from its budget. */
export class SpillSpace {
  readonly options: SpillOptions;
  readonly queue: BlockQueue;
  /** The size that a block aims at. */
  readonly blockBytes: number;
  /** The most that an operator works on at once after it has begun to spill. */
  readonly partBytes: number;
  /** How many files are read or written at once. A block or two of each is in memory. */
  readonly mostOpenFiles: number;

  constructor(options: SpillOptions) {
    const { budget } = options.memory;
    this.options = options;
    this.queue = new BlockQueue(options.blocks, Math.min(budget / 16, 8 << 20));
    this.blockBytes = clamp(budget / 1024, 32 << 10, 512 << 10);
    this.partBytes = Math.min(budget / 4, 128 << 20);
    this.mostOpenFiles = Math.floor(clamp(budget / (8 * this.blockBytes), 8, 128));
  }
}

/** The memory and the temporary blocks of one operator or statement. Releasing it gives all of them back. */
export class Holdings {
  readonly space: SpillSpace;
  readonly #parts = new Set<{ release(): void }>();
  readonly #parent?: Holdings;

  constructor(space: SpillSpace, parent?: Holdings) {
    this.space = space;
    this.#parent = parent;
  }

  /** Memory whose holder spills when it `isOver`; or, with a `purpose`, that cannot spill and fails past the budget. */
  reserve(purpose?: string): Reservation {
    return this.own(new Reservation(this.space.options.memory, purpose));
  }

  /** Holdings that may be released before these are. */
  nested(): Holdings {
    return this.own(new Holdings(this.space, this));
  }

  own<T extends { release(): void }>(part: T): T {
    this.#parts.add(part);
    return part;
  }

  release(): void {
    for (const part of this.#parts) part.release();
    this.#parts.clear();
    if (this.#parent) this.#parent.#parts.delete(this);
  }
}
