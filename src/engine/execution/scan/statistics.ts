import { lengthOf, valueAt, type Vector } from '../../columns/vector.ts';
import { fileKindOf } from '../../formats/registry.ts';
import type { ColumnStatistics, Statistics } from '../../plan/statistics.ts';
import { isPrimitive, isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { ScanContext } from './context.ts';
import type { TableFile } from './reading.ts';
import { listFiles } from './table-files.ts';

const SAMPLE_SIZE = 512;

/** What a value is taken to fill in a file that nobody has read yet. */
const TEXT_BYTES = 16;
const NUMBER_BYTES = 6;
const COLUMNAR_SHRINKAGE = 5;
const GZIP_SHRINKAGE = 4;

function guessRows({ status, reading: { storage, layout } }: TableFile): number {
  const width = layout.columns.reduce(
    (sum, { type }) => sum + (isText(type) || !isPrimitive(type) ? TEXT_BYTES : NUMBER_BYTES),
    0,
  );
  const isColumnar = ['orc', 'parquet'].includes(fileKindOf(storage.inputFormat));
  const shrinkage = isColumnar
    ? COLUMNAR_SHRINKAGE
    : /\.(gz|deflate|snappy)$/.test(status.name)
      ? GZIP_SHRINKAGE
      : 1;
  return Math.ceil((status.size * shrinkage) / width);
}

/** Evenly spread values, from the first to the last, since a sorted column has its extremes there. */
function sampleOf(vectors: readonly Vector[]): Value[] {
  const total = vectors.reduce((sum, vector) => sum + lengthOf(vector), 0);
  const size = Math.min(total, SAMPLE_SIZE);
  let [at, passed] = [0, 0];
  return Array.from({ length: size }, (_, i) => {
    const row = Math.round((i * (total - 1)) / Math.max(1, size - 1));
    while (row - passed >= lengthOf(vectors[at]!)) passed += lengthOf(vectors[at++]!);
    return valueAt(vectors[at]!, row - passed);
  }).filter((value) => value !== null);
}

/** Chao's estimate: many values seen once, and few seen twice, mean many not seen. */
function estimateDistinct(sample: readonly Value[], rows: number): number {
  const counts = new Map<Value, number>();
  for (const value of sample) counts.set(value, (counts.get(value) ?? 0) + 1);
  const seen = (times: number): number => [...counts.values()].filter((count) => count === times).length;
  if (counts.size === sample.length) return rows;
  return Math.min(rows, Math.round(counts.size + (seen(1) * (seen(1) - 1)) / (2 * seen(2) + 2)));
}

function describeColumn(vectors: readonly Vector[], rows: number): ColumnStatistics | undefined {
  const sample = sampleOf(vectors);
  if (sample.length === 0) return undefined;
  const first = vectors[0]!;
  if (
    first.kind === 'dictionary' &&
    vectors.every((each) => each.kind === 'dictionary' && each.dictionary === first.dictionary)
  ) {
    return { distinct: first.dictionary.length - 1 };
  }
  const distinct = estimateDistinct(sample, rows);
  const numbers = sample.filter((value) => typeof value === 'number');
  if (numbers.length < sample.length) return { distinct };
  const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
  return {
    min,
    max,
    distinct: numbers.every(Number.isInteger) ? Math.min(distinct, max - min + 1) : distinct,
  };
}

/** By a column's first vector. A description is made again when the table has grown or more of it is decoded. */
const descriptions = new WeakMap<
  Vector,
  { readonly extent: string; readonly statistics?: ColumnStatistics }
>();

function rememberedDescription(vectors: readonly Vector[], rows: number): ColumnStatistics | undefined {
  const [first] = vectors;
  if (!first) return undefined;
  const extent = `${vectors.length} ${rows}`;
  if (descriptions.get(first)?.extent !== extent)
    descriptions.set(first, { extent, statistics: describeColumn(vectors, rows) });
  return descriptions.get(first)!.statistics;
}

/** Estimates from what the cache holds, and from sizes where it holds nothing. No file is read. */
export function statisticsFor(context: ScanContext): Statistics {
  return (scan) => {
    const files = listFiles(scan, context);
    const cached = files.map((file) => context.cache.peek(file));
    const rows = files.reduce((sum, file, i) => sum + (cached[i]?.rows ?? guessRows(file)), 0);
    const column = (index: number): ColumnStatistics | undefined =>
      rememberedDescription(
        cached.flatMap((file) => file?.vectorsOf(index) ?? []),
        rows,
      );
    return { rows, column };
  };
}
