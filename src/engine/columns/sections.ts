import type { Codes, Numbers } from './vector.ts';

export type Section = Numbers | Codes;

const ARRAYS = [Uint8Array, Uint16Array, Int32Array, Float64Array];

/** Each array starts at a multiple of the widest element, so that it can be read in place. */
function aligned(offset: number): number {
  return Math.ceil(offset / 8) * 8;
}

/** Typed arrays in one buffer: their count, the kind and length of each, and then their bytes. */
export function joinSections(sections: readonly Section[]): Uint8Array<ArrayBuffer> {
  const header = [sections.length];
  for (const section of sections)
    header.push(
      ARRAYS.findIndex((kind) => section instanceof kind),
      section.length,
    );
  const all = [new Int32Array(header), ...sections];
  const bytes = new Uint8Array(all.reduce((size, { byteLength }) => size + aligned(byteLength), 0));
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of all) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += aligned(byteLength);
  }
  return bytes;
}

/** Gives the arrays of `joinSections` in turn, as views of the same memory. */
export class SectionReader {
  readonly #buffer: ArrayBuffer;
  readonly #header: Int32Array;
  #index = 0;
  #offset: number;

  constructor(joined: Uint8Array) {
    const { buffer, byteOffset } = joined.byteOffset % 8 === 0 ? joined : new Uint8Array(joined);
    this.#buffer = buffer as ArrayBuffer;
    const count = new Int32Array(buffer, byteOffset, 1)[0]!;
    this.#header = new Int32Array(buffer, byteOffset + 4, 2 * count);
    this.#offset = byteOffset + aligned(4 + this.#header.byteLength);
  }

  next(): Section {
    const Kind = ARRAYS[this.#header[this.#index++]!]!;
    const section = new Kind(this.#buffer, this.#offset, this.#header[this.#index++]);
    this.#offset += aligned(section.byteLength);
    return section;
  }
}
