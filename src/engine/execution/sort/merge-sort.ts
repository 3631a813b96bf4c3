import type { Checkpoint } from '../context.ts';

const RUN_LENGTH = 1 << 14;

/** A stable sort in place, which pauses for checkpoints as the built-in one cannot. */
export async function mergeSort(
  order: Int32Array,
  compare: (a: number, b: number) => number,
  checkpoint: Checkpoint,
): Promise<void> {
  const { length } = order;
  for (let start = 0; start < length; start += RUN_LENGTH) {
    order.subarray(start, start + RUN_LENGTH).sort(compare);
    await checkpoint();
  }
  for (let run = RUN_LENGTH; run < length; run *= 2) {
    for (let start = 0; start + run < length; start += 2 * run) {
      const left = order.slice(start, start + run);
      const end = Math.min(start + 2 * run, length);
      // What remains of the right run when the left one is used up is in its place already.
      for (let to = start, from = 0, right = start + run; from < run; to++) {
        order[to] = right < end && compare(order[right]!, left[from]!) < 0 ? order[right++]! : left[from++]!;
        if (to % RUN_LENGTH === 0) await checkpoint();
      }
    }
  }
}
