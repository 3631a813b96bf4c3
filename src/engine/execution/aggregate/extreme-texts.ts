import { NULL_END } from '../../columns/byte-ranges.ts';
import { withRoom } from '../../columns/scratch.ts';
import { compareBytes } from '../../columns/utf8.ts';
import { Utf8Text } from '../../columns/utf8-text.ts';
import type { Utf8Vector } from '../../columns/vector.ts';

/** Each group's least text so far or, for a `direction` of 1, its greatest, as bytes. */
export class ExtremeTexts {
  readonly #direction: number;
  /** Every text that has been an extreme. */
  readonly #kept = new Utf8Text();
  /** For each group, where its text starts, and where it ends + 1. That is 0 while it has none. */
  #ranges = new Int32Array(0);
  #groupCount = 0;

  constructor(direction: number) {
    this.#direction = direction;
  }

  get bytes(): number {
    return this.#kept.bytes.length + 8 * this.#groupCount;
  }

  add(texts: Utf8Vector, groups: Int32Array | null, groupCount: number): void {
    const [kept, text, direction] = [this.#kept, Utf8Text.over(texts), this.#direction];
    const ranges = (this.#ranges = withRoom(this.#ranges, 2 * groupCount));
    const { starts, ends } = texts;
    this.#groupCount = Math.max(this.#groupCount, groupCount);
    for (let row = 0; row < texts.length; row++) {
      const [start, end] = [starts[row]!, ends[row]!];
      const at = groups === null ? 0 : 2 * groups[row]!;
      const bestEnd = ranges[at + 1]! - 1;
      if (end < start) continue;
      if (
        bestEnd >= 0 &&
        direction * compareBytes(text.view, start, end, kept.view, ranges[at]!, bestEnd) <= 0
      )
        continue;
      text.start = start;
      text.end = end;
      const keptEnd = kept.keep(text);
      ranges[at] = keptEnd - (end - start);
      ranges[at + 1] = keptEnd + 1;
    }
  }

  /** A row for each group, which is NULL if it has had no text. */
  toVector(): Utf8Vector {
    const [starts, ends] = [new Int32Array(this.#groupCount), new Int32Array(this.#groupCount)];
    for (let group = 0; group < starts.length; group++) {
      starts[group] = this.#ranges[2 * group]!;
      ends[group] = this.#ranges[2 * group + 1]! + NULL_END;
    }
    return this.#kept.keptAs(starts, ends);
  }
}
