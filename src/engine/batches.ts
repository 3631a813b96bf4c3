// Columns in memory: vectors and batches.
export { Batch } from './columns/batch.ts';
export { type ByteRanges, encodeTexts, NULL_END, takeRanges } from './columns/byte-ranges.ts';
export { concatenate, concatenateBatches } from './columns/concatenate.ts';
export { estimateBytes } from './columns/size.ts';
export { take } from './columns/take.ts';
export {
  boxedVector,
  constantVector,
  type Dictionary,
  dictionaryVector,
  numericVector,
  valueAt,
  valuesOf,
  type Vector,
  vectorOf,
} from './columns/vector.ts';
