/** A buffer that is reused for each batch, since allocating a typed array costs more than the loop that fills it. */
export class Scratch {
  #integers = new Int32Array(0);

  /** An array of `length` integers. It is not cleared, and the next call overwrites it. */
  integers(length: number): Int32Array {
    if (this.#integers.length < length) this.#integers = new Int32Array(Math.ceil(length * 1.25));
    return this.#integers.subarray(0, length);
  }
}

/** The array itself if it has room for `length` items, else a larger copy that goes on with zeros. */
export function withRoom<T extends Uint8Array | Int32Array | Float64Array>(array: T, length: number): T {
  if (array.length >= length) return array;
  // Memory pages cost nothing until they are written, so growing by a lot is cheap and saves copies.
  const growth = array.byteLength < 1 << 26 ? 4 : 2;
  const larger = new (array.constructor as new (length: number) => T)(
    Math.max(length, array.length * growth),
  );
  larger.set(array);
  return larger;
}
