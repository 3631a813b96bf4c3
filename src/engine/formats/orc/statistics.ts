import { addExact, exactOf, wrapToBigint } from '../../types/exact.ts';
import { printerFor } from '../../types/print.ts';
import { type HiveType, isFloating } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import { zigzag } from '../binary/byte-writer.ts';
import { extremesOf, type Ordered } from '../binary/extremes.ts';
import { ticksOf } from '../binary/ticks.ts';
import { STATISTICS } from './messages.ts';
import { encodeMessage } from './protobuf.ts';

/** Readers skip stripes and whole files by these, so they must be right. */
export interface Statistics {
  readonly count: number;
  readonly hasNull: boolean;
  /** The least and the greatest value, for types that have an order. */
  readonly extremes: readonly Ordered[];
  /** Of the numbers; for text and BINARY, of their lengths; for booleans, of the true ones. */
  readonly sum: Exact;
}

export const NO_STATISTICS: Statistics = { count: 0, hasNull: false, extremes: [], sum: 0 };

export function sumOf(type: HiveType, values: ArrayLike<Exact>): Exact {
  let sum: Exact = 0;
  if (isFloating(type)) for (let i = 0; i < values.length; i++) sum += values[i] as number;
  else for (let i = 0; i < values.length; i++) sum = addExact(sum, values[i]!);
  return sum;
}

/** So many words add up exactly in a double. */
const WORDS_PER_SUM = 2 ** 20;

export function sumOfWords(words: Int32Array): Exact {
  let sum = 0n;
  for (let start = 0; start < words.length; start += WORDS_PER_SUM) {
    let [low, high] = [0, 0];
    for (let at = start; at < Math.min(words.length, start + WORDS_PER_SUM); at += 2) {
      low += words[at]! >>> 0;
      high += words[at + 1]!;
    }
    sum += (BigInt(high) << 32n) + BigInt(low);
  }
  return exactOf(sum);
}

export function mergeStatistics(type: HiveType, a: Statistics, b: Statistics): Statistics {
  return {
    count: a.count + b.count,
    hasNull: a.hasNull || b.hasNull,
    extremes: extremesOf(type, [...a.extremes, ...b.extremes]),
    sum: sumOf(type, [a.sum, b.sum]),
  };
}

type Fields = Parameters<typeof encodeMessage>[0];

/** Most kinds of statistics are a minimum, a maximum and a sum, as fields 1 to 3. */
function numbered(values: readonly Fields[number][]): Uint8Array {
  return encodeMessage(Object.fromEntries(values.map((value, at) => [at + 1, value])));
}

function typedPart(type: HiveType, { extremes, sum }: Statistics): Fields {
  if (type.kind === 'boolean') return { [STATISTICS.boolean]: numbered([sum]) };
  if (type.kind === 'binary') return { [STATISTICS.binary]: numbered([zigzag(sum)]) };
  if (extremes.length === 0) return {};
  const numbers = extremes as readonly Exact[];
  switch (type.kind) {
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
      return {
        [STATISTICS.integer]: numbered([...numbers, ...(wrapToBigint(sum) === sum ? [sum] : [])].map(zigzag)),
      };
    case 'float':
    case 'double':
      return { [STATISTICS.double]: numbered([...numbers, sum].map((value) => ({ double: Number(value) }))) };
    case 'decimal':
      return { [STATISTICS.decimal]: numbered([...numbers, sum].map(printerFor(type))) };
    case 'date':
      return { [STATISTICS.date]: numbered(numbers.map(zigzag)) };
    case 'timestamp':
    case 'timestamplocaltz': {
      // Once in the writer's zone, and once in UTC.
      const millis = numbers.map((moment) => zigzag(ticksOf(moment, 1000)));
      return { [STATISTICS.timestamp]: numbered([...millis, ...millis]) };
    }
    case 'void':
    case 'string':
    case 'varchar':
    case 'char':
    case 'interval_year_month':
    case 'interval_day_time':
    case 'array':
    case 'map':
    case 'struct':
    case 'uniontype':
      return { [STATISTICS.string]: numbered([...extremes, zigzag(sum)]) };
  }
}

export function encodeStatistics(type: HiveType, statistics: Statistics): Uint8Array {
  return encodeMessage({
    [STATISTICS.numberOfValues]: statistics.count,
    ...typedPart(type, statistics),
    [STATISTICS.hasNull]: Number(statistics.hasNull),
  });
}
