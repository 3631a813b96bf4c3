import { Utf8Text } from './utf8-text.ts';

/** Fixed texts, among which UTF-8 is looked for without making a string of it. */
export class TextSet {
  /** By their length, each list in order. */
  readonly #texts = new Map<number, Utf8Text[]>();

  constructor(texts: readonly string[]) {
    for (const text of texts.map((each) => Utf8Text.of(each)).sort((a, b) => a.compare(b))) {
      if (!this.#texts.has(text.length)) this.#texts.set(text.length, []);
      this.#texts.get(text.length)!.push(text);
    }
  }

  has(text: Utf8Text): boolean {
    const candidates = this.#texts.get(text.length);
    for (let low = 0, high = candidates?.length ?? 0; low < high; ) {
      const middle = (low + high) >> 1;
      const order = text.compare(candidates![middle]!);
      if (order === 0) return true;
      if (order < 0) high = middle;
      else low = middle + 1;
    }
    return false;
  }
}
