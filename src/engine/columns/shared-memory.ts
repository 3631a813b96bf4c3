import type { Batch } from './batch.ts';
import { totalBytes } from './byte-ranges.ts';
import { estimateBytes } from './size.ts';
import { packRanges } from './utf8.ts';
import {
  type Codes,
  dictionaryVector,
  int64Vector,
  numericVector,
  utf8Vector,
  type Vector,
} from './vector.ts';

type Plain = Codes | Float64Array;

/** The same values in the arrays that `move` gives. Text leaves behind the bytes that it does not use. */
export function mapArrays(vector: Vector, move: <T extends Plain>(array: T) => T): Vector {
  switch (vector.kind) {
    case 'numeric':
      return numericVector(move(vector.values), vector.nulls && move(vector.nulls));
    case 'int64':
      return int64Vector(move(vector.words), vector.nulls && move(vector.nulls));
    case 'dictionary':
      return dictionaryVector(move(vector.codes), vector.dictionary);
    case 'utf8': {
      const isWasteful =
        vector.bytes.buffer instanceof ArrayBuffer && vector.bytes.length > 2 * totalBytes(vector);
      const { bytes, starts, ends, length } = isWasteful ? packRanges(vector) : vector;
      // Packed text has one array of offsets, of which `starts` and `ends` are two views.
      const isOneArray = starts.buffer === ends.buffer && ends.byteOffset === starts.byteOffset + 4;
      const offsets = isOneArray && move(new Int32Array(starts.buffer, starts.byteOffset, length + 1));
      const ranges = offsets
        ? { starts: offsets.subarray(0, length), ends: offsets.subarray(1) }
        : { starts: move(starts), ends: move(ends) };
      return utf8Vector({ bytes: move(bytes), ...ranges, length }, vector.isAscii);
    }
    case 'boxed':
      return vector;
  }
}

function share<T extends Plain>(array: T): T {
  if (!(array.buffer instanceof ArrayBuffer)) return array;
  // The constructor of a Buffer of Node's is deprecated.
  const kind = array instanceof Uint8Array ? Uint8Array : array.constructor;
  const shared = new (kind as new (buffer: SharedArrayBuffer) => T)(new SharedArrayBuffer(array.byteLength));
  shared.set(array);
  return shared;
}

/** The same vector in memory that other threads can read without a copy. Only for a host that has SharedArrayBuffer. */
export function inSharedMemory(vector: Vector): Vector {
  return mapArrays(vector, share);
}

function isShared(vector: Vector): boolean {
  if (vector.kind === 'boxed') return false;
  const { buffer } =
    vector.kind === 'dictionary' ? vector.codes : vector.kind === 'utf8' ? vector.bytes : vector.values;
  return !(buffer instanceof ArrayBuffer);
}

/** The memory of a batch's columns, but for those in shared memory, which the cache counts. */
export function unsharedBytes(batch: Batch): number {
  return batch.columns().reduce((sum, vector) => sum + (isShared(vector) ? 0 : estimateBytes(vector)), 0);
}
