import { outOfMemory } from '../types/too-large.ts';
import type { Routine } from './routine.ts';

const PAGE_BYTES = 1 << 16;
/** Addresses stay below this, so that they are positive as 32-bit integers. */
const MOST_BYTES = 2 ** 31 - PAGE_BYTES;
const ALIGNMENT = 64;
/** Up to this size a heap grows by moving. Pages that it has not touched cost nothing, so it takes long steps. */
const MOST_MOVED_BYTES = 256 << 20;
/** A heap that has handed out no more than this moves whatever size it needs. */
const MOST_BULK_BYTES = 64 << 20;
const MOVING_GROWTH = 4;
/** A routine may read whole words, and so this far past the end of its data. */
export const READ_AHEAD = 64;

/** A piece of a heap. */
export interface Block {
  readonly address: number;
  readonly size: number;
}

/** A WebAssembly memory: the only bytes that routines can reach. Data is copied in and out a little at a time. */
export class Heap {
  #memory = new WebAssembly.Memory({ initial: 1 });
  readonly #functions = new Map<object, (...args: number[]) => number>();
  /** By their size. */
  readonly #freeBlocks = new Map<number, Block[]>();
  /** The first bytes stay zero, so that address 0 can stand for "none" and still be read. */
  #top = ALIGNMENT;
  #scratch: Block = { address: 0, size: 0 };
  /** The whole memory. Allocating may replace both arrays. */
  bytes: Uint8Array = new Uint8Array(this.#memory.buffer);
  integers: Int32Array = new Int32Array(this.#memory.buffer);

  /** The bytes that have been handed out, whether freed since or not. */
  get size(): number {
    return this.#top;
  }

  /** A block that may hold old data, unless it is `cleared`. */
  allocate(size: number, cleared = false): Block {
    const used = this.#freeBlocks.get(size)?.pop();
    if (used && cleared) this.bytes.fill(0, used.address, used.address + size);
    if (used) return used;
    const address = this.#top;
    const top = address + Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    if (top + READ_AHEAD > this.bytes.length) this.#grow(top + READ_AHEAD);
    this.#top = top;
    return { address, size };
  }

  /** A block of at least this size. Smaller ones come in few sizes, so that they can be used again. */
  allocateAtLeast(size: number): Block {
    return this.allocate(size > MOST_BULK_BYTES / 2 ? size : powerOfTwoFrom(size));
  }

  /** Lets a block be used again, which is several times cheaper than touching new memory. */
  free(block: Block): void {
    const others = this.#freeBlocks.get(block.size);
    if (others) others.push(block);
    else this.#freeBlocks.set(block.size, [block]);
  }

  /** The address of room for one call's input and output. */
  scratch(size: number): number {
    if (size > this.#scratch.size) this.#scratch = this.allocate(Math.max(PAGE_BYTES, powerOfTwoFrom(size)));
    return this.#scratch.address;
  }

  /** Copies the bytes of the items `from` to `to` of an array. */
  write(address: number, items: Uint8Array | Int32Array | Float64Array, from: number, to: number): void {
    const size = items.BYTES_PER_ELEMENT;
    this.bytes.set(new Uint8Array(items.buffer, items.byteOffset + from * size, (to - from) * size), address);
  }

  /** Fills `target`, from its place `at` on, with `count` integers. */
  read(address: number, count: number, target: Int32Array, at: number): void {
    target.set(this.integers.subarray(address / 4, address / 4 + count), at);
  }

  run<Parameters extends number[]>(routine: Routine<Parameters>, ...args: NoInfer<Parameters>): number {
    let compiled = this.#functions.get(routine);
    if (!compiled) {
      const { exports } = new WebAssembly.Instance(routine.module, { heap: { memory: this.#memory } });
      this.#functions.set(routine, (compiled = exports[routine.name] as (...args: number[]) => number));
    }
    return compiled(...args);
  }

  #grow(size: number): void {
    if (size > MOST_BYTES)
      throw outOfMemory('Its hash tables, or the rows that it works on at once, need more than 2 GB.');
    let wanted = Math.max(this.bytes.length, 16 * PAGE_BYTES);
    while (wanted < size) wanted *= MOVING_GROWTH;
    if (wanted > MOST_MOVED_BYTES) wanted = Math.min(MOST_BYTES, Math.max(size, 1.25 * this.bytes.length));
    const pages = Math.ceil(wanted / PAGE_BYTES);
    if (wanted <= MOST_MOVED_BYTES || this.#top <= MOST_BULK_BYTES)
      this.#moveTo(new WebAssembly.Memory({ initial: pages }));
    else this.#memory.grow(pages - this.bytes.length / PAGE_BYTES);
    this.bytes = new Uint8Array(this.#memory.buffer);
    this.integers = new Int32Array(this.#memory.buffer);
  }

  /** Growing in place detaches the old buffer, after which V8 slows every loop over typed arrays in the thread. */
  #moveTo(memory: WebAssembly.Memory): void {
    new Uint8Array(memory.buffer).set(this.bytes.subarray(0, this.#top));
    this.#memory = memory;
    this.#functions.clear();
  }
}

export function powerOfTwoFrom(least: number): number {
  return 2 ** Math.ceil(Math.log2(least));
}

/**
 * A function that gives the heap to use. A memory cannot shrink, and is costly to make, so users share one until it
 * has grown past `mostBytes`. The garbage collector takes a heap that nobody holds, with any blocks not freed.
 */
function sharedHeap(mostBytes: number): () => Heap {
  let current: WeakRef<Heap> | undefined;
  return () => {
    let heap = current?.deref();
    if (!heap || heap.size > mostBytes) current = new WeakRef((heap = new Heap()));
    return heap;
  };
}

/** For what ends with a query. */
export const queryHeap = sharedHeap(256 << 20);

/** For what stays as long as a file is cached, and would keep the large heap of a query alive. */
export const fileHeap = sharedHeap(12 << 20);

/** For work on whole vectors, such as a sort, which takes one block of any size. */
export const bulkHeap = sharedHeap(MOST_BULK_BYTES);
