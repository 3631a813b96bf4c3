import type { Checkpoint } from '../context.ts';

const STEPS_BETWEEN_CHECKPOINTS = 1 << 19;

/** A UTF-16 unit's place in code point order, from 1: surrogates come after all others. 0 is the end of the text. */
function unitAt(text: string, at: number): number {
  if (at >= text.length) return 0;
  const unit = text.charCodeAt(at);
  return 1 + (unit < 0xd800 ? unit : unit < 0xe000 ? unit + 0x2000 : unit - 0x800);
}

const UNITS_PER_CHUNK = 3;
const UNIT_RANGE = 0x10001;

function loadChunks(
  texts: readonly string[],
  order: Int32Array,
  chunks: Float64Array,
  start: number,
  end: number,
  depth: number,
): void {
  for (let at = start; at < end; at++) {
    const text = texts[order[at]!]!;
    chunks[at] =
      (unitAt(text, depth) * UNIT_RANGE + unitAt(text, depth + 1)) * UNIT_RANGE + unitAt(text, depth + 2);
  }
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
 * Sorts `order`, which lists positions in `texts`, by code point. This is Bentley and Sedgewick's multikey
 * quicksort: it never compares a shared prefix twice.
 */
export async function sortTexts(
  texts: readonly string[],
  order: Int32Array,
  checkpoint: Checkpoint,
): Promise<void> {
  const chunks = new Float64Array(order.length);
  loadChunks(texts, order, chunks, 0, order.length, 0);
  const pending = [0, order.length, 0];
  for (let steps = 0; pending.length > 0; ) {
    const [depth, end, start] = [pending.pop()!, pending.pop()!, pending.pop()!];
    if (end - start < 2) continue;
    const [equalStart, equalEnd] = partition(order, chunks, start, end);
    pending.push(start, equalStart, depth, equalEnd, end, depth);
    const deeper = depth + UNITS_PER_CHUNK;
    if (equalEnd - equalStart > 1 && texts[order[equalStart]!]!.length >= deeper) {
      loadChunks(texts, order, chunks, equalStart, equalEnd, deeper);
      pending.push(equalStart, equalEnd, deeper);
    }
    if ((steps += end - start) < STEPS_BETWEEN_CHECKPOINTS) continue;
    steps = 0;
    await checkpoint();
  }
}
