import type { Value } from '../types/value.ts';
import { totalBytes } from './byte-ranges.ts';
import type { Vector } from './vector.ts';

const SAMPLES = 32;

export function valueBytes(value: Value): number {
  if (typeof value === 'string') return 24 + value.length;
  if (value === null || typeof value !== 'object') return 16;
  if (value instanceof Uint8Array) return 96 + value.length;
  const parts = Array.isArray(value) ? value : [...(value as ReadonlyMap<Value, Value>)];
  return 32 + estimateValuesBytes(parts);
}

/** The memory that a list of values holds, judged from an even sample. */
export function estimateValuesBytes(values: readonly Value[]): number {
  const step = Math.ceil(values.length / SAMPLES);
  let bytes = 0;
  for (let i = 0; i < values.length; i += step) {
    // A join or a window puts one array in many rows.
    const isShared = typeof values[i] === 'object' && values[i] === values[i + 1];
    bytes += valueBytes(isShared ? null : values[i]!) * Math.min(step, values.length - i);
  }
  return bytes;
}

/** The memory that a vector holds. A dictionary is shared, so whoever makes one counts it. */
export function estimateBytes(vector: Vector): number {
  if (vector.kind === 'boxed') return estimateValuesBytes(vector.values);
  if (vector.kind === 'dictionary') return vector.codes.byteLength;
  if (vector.kind === 'utf8') return totalBytes(vector) + 2 * vector.starts.byteLength;
  return vector.values.byteLength + (vector.nulls?.byteLength ?? 0);
}
