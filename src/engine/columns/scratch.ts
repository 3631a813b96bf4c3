/** Room that is used again for each batch, since a fresh typed array costs more than the loop that fills it. */
export class Scratch {
  #integers = new Int32Array(0);

  /** Holds leftovers, and is good until the next call. */
  integers(length: number): Int32Array {
    if (this.#integers.length < length) this.#integers = new Int32Array(Math.ceil(length * 1.25));
    return this.#integers.subarray(0, length);
  }
}

/** The array itself if it has room for `length` items, else a larger copy that goes on with zeros. */
export function withRoom<T extends Uint8Array | Int32Array | Float64Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  // Pages cost nothing until they are written, so generous growth mostly saves copies.
  const growth = array.byteLength < 1 << 26 ? 4 : 2;
  const larger = new (array.constructor as new (length: number) => T)(
    Math.max(length, array.length * growth),
  );
  larger.set(array);
  return larger;
}
