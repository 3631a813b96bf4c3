import { ABSENT } from './tuple-table.ts';

/** A Map knows the hash of a string that it meets again, but a large one is several times slower than our own table. */
const MOST_MAP_KEYS = 1 << 14;
const MIX = 0x9e3779b1 | 0;

function hashOf(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 0x01000193) + text.charCodeAt(at)) | 0;
  hash = Math.imul(hash ^ (hash >>> 15), MIX);
  return hash ^ (hash >>> 16);
}

/** Numbers texts, and NULL, in the order that it first sees them. */
export class TextTable {
  readonly #texts: (string | null)[] = [];
  #map: Map<string | null, number> | undefined = new Map();
  /** Pairs of a hash and an id + 1; 0 marks a free slot. */
  #slots = new Int32Array(0);

  get size(): number {
    return this.#texts.length;
  }

  /** A new text gets the next id if `adding`, else `ABSENT`. */
  idOf(text: string | null, adding: boolean): number {
    if (!this.#map) return this.#search(text, adding);
    const id = this.#map.get(text);
    if (id !== undefined || !adding) return id ?? ABSENT;
    this.#map.set(text, this.size);
    if (this.#texts.push(text) === MOST_MAP_KEYS) this.#leaveMap();
    return this.size - 1;
  }

  #search(text: string | null, adding: boolean): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    const hash = text === null ? 0 : hashOf(text);
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && this.#texts[slots[slot + 1]! - 1] === text) return slots[slot + 1]! - 1;
    }
    if (!adding) return ABSENT;
    slots[slot] = hash;
    slots[slot + 1] = this.#texts.push(text);
    if (4 * this.size > slots.length) this.#grow();
    return this.size - 1;
  }

  #leaveMap(): void {
    this.#map = undefined;
    this.#slots = new Int32Array(16 * MOST_MAP_KEYS);
    for (const text of this.#texts.splice(0)) this.#search(text, true);
  }

  #grow(): void {
    const old = this.#slots;
    const slots = (this.#slots = new Int32Array(old.length * (old.length < 1 << 22 ? 4 : 2)));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from]! & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
  }
}
