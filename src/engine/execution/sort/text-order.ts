import type { Checkpoint } from '../context.ts';

const STEPS_BETWEEN_CHECKPOINTS = 1 << 17;

/** A UTF-16 unit's place in code point order, from 1: surrogates come after all others. 0 is the end of the text. */
function unitAt(text: string, at: number): number {
  if (at >= text.length) return 0;
  const unit = text.charCodeAt(at);
  return 1 + (unit < 0xd800 ? unit : unit < 0xe000 ? unit + 0x2000 : unit - 0x800);
}

/** How many units of a text are packed into one double, and the range of each. */
interface Packing {
  readonly units: number;
  readonly range: number;
}

const ASCII: Packing = { units: 7, range: 0x81 };
const ANY_TEXT: Packing = { units: 3, range: 0x10001 };

/** The rows being sorted, each with a number that orders it as its next few units do. */
interface Chunks {
  readonly texts: readonly string[];
  readonly order: Int32Array;
  readonly chunks: Float64Array;
}

type Stretch = readonly [start: number, end: number, depth: number];

/** False if a unit is out of the packing's range. */
function pack(
  { texts, order, chunks }: Chunks,
  start: number,
  end: number,
  depth: number,
  { units, range }: Packing,
): boolean {
  for (let at = start; at < end; at++) {
    const text = texts[order[at]!]!;
    let chunk = 0;
    for (let offset = depth; offset < depth + units; offset++) {
      const unit = unitAt(text, offset);
      if (unit >= range) return false;
      chunk = chunk * range + unit;
    }
    chunks[at] = chunk;
  }
  return true;
}

/** Loads the units from `depth` on, and returns the depth after them. */
function loadChunks(rows: Chunks, start: number, end: number, depth: number): number {
  if (pack(rows, start, end, depth, ASCII)) return depth + ASCII.units;
  pack(rows, start, end, depth, ANY_TEXT);
  return depth + ANY_TEXT.units;
}

/** As `loadChunks`, for a stretch too long to load without a pause. */
async function loadManyChunks(
  rows: Chunks,
  [start, end, depth]: Stretch,
  checkpoint: Checkpoint,
): Promise<number> {
  let packing = ASCII;
  for (let from = start; from < end; ) {
    const to = Math.min(end, from + STEPS_BETWEEN_CHECKPOINTS);
    [from, packing] = pack(rows, from, to, depth, packing) ? [to, packing] : [start, ANY_TEXT];
    await checkpoint();
  }
  return depth + packing.units;
}

function swap(order: Int32Array, chunks: Float64Array, a: number, b: number): void {
  const row = order[a]!;
  const chunk = chunks[a]!;
  order[a] = order[b]!;
  chunks[a] = chunks[b]!;
  order[b] = row;
  chunks[b] = chunk;
}

/** Splits a stretch in three around a pivot, and returns where the middle part starts and ends. */
function partition(order: Int32Array, chunks: Float64Array, start: number, end: number): [number, number] {
  // A scattered choice keeps sorted and sawtooth input from being the worst case.
  const pivot = chunks[start + ((Math.imul(start + end, 0x9e3779b1) >>> 1) % (end - start))]!;
  let less = start;
  let greater = end;
  for (let at = start; at < greater; ) {
    if (chunks[at]! < pivot) swap(order, chunks, less++, at++);
    else if (chunks[at]! > pivot) swap(order, chunks, at, --greater);
    else at++;
  }
  return [less, greater];
}

/**
 * Sorts `order`, which lists positions in `texts`, by code point, and gives 1 for each place whose text equals the one
 * before. This is Bentley and Sedgewick's multikey quicksort: it never compares a shared prefix twice.
 */
export async function sortTexts(
  texts: readonly string[],
  order: Int32Array,
  checkpoint: Checkpoint,
): Promise<Uint8Array> {
  const rows = { texts, order, chunks: new Float64Array(order.length) };
  const ties = new Uint8Array(order.length);
  const pending: number[] = [];
  let unloaded: Stretch | undefined = [0, order.length, 0];
  while (unloaded || pending.length > 0) {
    if (unloaded) pending.push(unloaded[0], unloaded[1], await loadManyChunks(rows, unloaded, checkpoint));
    unloaded = sortSome(rows, pending, ties);
    await checkpoint();
  }
  return ties;
}

/**
 * Works off some of the pending stretches: each a start, an end, and the depth that its chunks reach. It stops at a
 * long one whose next chunks must be loaded, and returns that.
 */
function sortSome(rows: Chunks, pending: number[], ties: Uint8Array): Stretch | undefined {
  for (let steps = 0; pending.length > 0 && steps < STEPS_BETWEEN_CHECKPOINTS; ) {
    const depth = pending.pop()!;
    const end = pending.pop()!;
    const start = pending.pop()!;
    if (end - start < 2) continue;
    steps += end - start;
    const [equalStart, equalEnd] = partition(rows.order, rows.chunks, start, end);
    pending.push(start, equalStart, depth, equalEnd, end, depth);
    if (equalEnd - equalStart < 2) continue;
    if (rows.texts[rows.order[equalStart]!]!.length < depth) ties.fill(1, equalStart + 1, equalEnd);
    else if (equalEnd - equalStart > STEPS_BETWEEN_CHECKPOINTS) return [equalStart, equalEnd, depth];
    else pending.push(equalStart, equalEnd, loadChunks(rows, equalStart, equalEnd, depth));
  }
  return undefined;
}
