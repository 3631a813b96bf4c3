import { type ByteRanges, viewOf } from '../../columns/byte-ranges.ts';
import { commonPrefix, compareBytes } from '../../columns/utf8.ts';
import type { Checkpoint } from '../context.ts';
import { RangeSorter, SHORT_RANGE } from './range-sorter.ts';

/** Up to this many texts are sorted by comparing them. */
const FEW_TEXTS = 6;

/** Sorts texts by three bytes at a time: each run that ties on those, by the next three that not all of it shares. */
class TextSorter {
  readonly sorter: RangeSorter;
  /** 1 for each place whose text equals the one before. */
  readonly ties: Uint8Array;
  /** The runs yet to be sorted: each a start, an end, and how many bytes its texts are known to share. */
  readonly pending: number[] = [];
  #items: Int32Array;
  readonly #view: DataView;
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;

  constructor({ bytes, starts, ends }: ByteRanges, order: Int32Array) {
    this.sorter = new RangeSorter(order);
    const items = (this.#items = this.sorter.items);
    for (let at = 0; at < order.length; at++) items[2 * at] = order[at]!;
    this.ties = new Uint8Array(order.length);
    this.#view = viewOf(bytes);
    this.#starts = starts;
    this.#ends = ends;
  }

  /** To be called after each pause, in which another sort may have moved the heap. */
  resume(): void {
    this.#items = this.sorter.items;
  }

  /** Works off short runs for a while. */
  sortShortRuns(): void {
    const { pending } = this;
    for (let work = 0; pending.length > 0 && work < SHORT_RANGE; ) {
      if (pending.at(-2)! - pending.at(-3)! > SHORT_RANGE) return;
      const known = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      work += end - start;
      const depth = this.sharedBytes(start, start + 1, end, known, 2 ** 30);
      this.loadKeys(start, end, depth);
      this.sorter.tie(start, end);
      this.sorter.sortShort(start, end);
      this.divide(start, end, depth);
    }
  }

  /** How many bytes, from `known` up to `most`, the texts at `from` to `to` share with the one at `first`. */
  sharedBytes(first: number, from: number, to: number, known: number, most: number): number {
    const items = this.#items;
    const view = this.#view;
    const lead = this.#starts[items[2 * first]!]! + known;
    let same = Math.min(most - known, this.#ends[items[2 * first]!]! - lead);
    for (let at = from; at < to && same > 0; at++) {
      const start = this.#starts[items[2 * at]!]! + known;
      same = commonPrefix(view, lead, view, start, Math.min(same, this.#ends[items[2 * at]!]! - start));
    }
    return known + same;
  }

  /** A key is the next three bytes, padded with zeros, and then how many of the next four the text has. */
  loadKeys(from: number, to: number, depth: number): void {
    const items = this.#items;
    const view = this.#view;
    for (let at = from; at < to; at++) {
      const start = this.#starts[items[2 * at]!]! + depth;
      const left = this.#ends[items[2 * at]!]! - start;
      let key = left >= 4 ? (view.getInt32(start) & ~0xff) | 4 : left;
      if (left < 4) for (let i = 0; i < left; i++) key |= view.getUint8(start + i) << (24 - 8 * i);
      items[2 * at + 1] = key;
    }
  }

  /** Finds the runs of equal keys in a sorted range, and settles or lists each. */
  divide(from: number, to: number, depth: number): void {
    const items = this.#items;
    for (let start = from, end = from; start < to; start = end) {
      for (end++; end < to && items[2 * end + 1] === items[2 * start + 1]; ) end++;
      if (end - start === 1) continue;
      if ((items[2 * start + 1]! & 0xff) < 4) for (let at = start + 1; at < end; at++) this.ties[at] = 1;
      else if (end - start <= FEW_TEXTS) this.#sortFew(start, end, depth + 3);
      else this.pending.push(start, end, depth + 3);
    }
  }

  #sortFew(start: number, end: number, depth: number): void {
    const items = this.#items;
    const { ties } = this;
    const view = this.#view;
    const [starts, ends] = [this.#starts, this.#ends];
    for (let next = start + 1; next < end; next++) {
      const row = items[2 * next]!;
      let at = next;
      let order = 1;
      for (; at > start; at--) {
        const other = items[2 * at - 2]!;
        order = compareBytes(
          view,
          starts[other]! + depth,
          ends[other]!,
          view,
          starts[row]! + depth,
          ends[row]!,
        );
        if (order <= 0) break;
        items[2 * at] = other;
        ties[at] = ties[at - 1]!;
      }
      items[2 * at] = row;
      ties[at] = Number(order === 0);
    }
  }
}

/** Sorts `order`, which lists rows of `texts` that are not NULL. Gives 1 for each place whose text equals the one before. */
export async function sortTexts(
  texts: ByteRanges,
  order: Int32Array,
  checkpoint: Checkpoint,
): Promise<Uint8Array> {
  const sorter = new TextSorter(texts, order);
  const { pending } = sorter;
  if (order.length > 1) pending.push(0, order.length, 0);
  const pause = (): Promise<void> => checkpoint().then(() => sorter.resume());
  for (; pending.length > 0; await pause()) {
    if (pending.at(-2)! - pending.at(-3)! <= SHORT_RANGE) {
      sorter.sortShortRuns();
      continue;
    }
    const [start, end, known] = pending.splice(-3) as [number, number, number];
    const inPieces = async (work: (from: number, to: number) => void): Promise<void> => {
      for (let from = start; from < end; from += SHORT_RANGE) {
        work(from, Math.min(end, from + SHORT_RANGE));
        await pause();
      }
    };
    let depth = 2 ** 30;
    await inPieces((from, to) => (depth = sorter.sharedBytes(start, from, to, known, depth)));
    await inPieces((from, to) => sorter.loadKeys(from, to, depth));
    sorter.sorter.tie(start, end);
    await sorter.sorter.sortLong(start, end, pause);
    sorter.divide(start, end, depth);
  }
  order.set(sorter.sorter.finish());
  return sorter.ties;
}
