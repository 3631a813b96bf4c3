import { numericVector, type Vector } from '../../columns/vector.ts';
import type { ByteReader } from './byte-reader.ts';

type FloatKind = 'float' | 'double';

// Typed arrays have the machine's byte order, which for every browser is that of ORC and Parquet: little-endian.

export function decodeFloats(reader: ByteReader, kind: FloatKind, count: number): Vector {
  const { buffer } = new Uint8Array(reader.take(count * (kind === 'float' ? 4 : 8)));
  return numericVector(new Float64Array(kind === 'float' ? new Float32Array(buffer) : buffer));
}

export function encodeFloats(kind: FloatKind, values: ArrayLike<number>): Uint8Array {
  return new Uint8Array((kind === 'float' ? new Float32Array(values) : new Float64Array(values)).buffer);
}
