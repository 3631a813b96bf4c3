import { DOUBLE, printerFor } from '../../engine/values.ts';
import { fail } from '../system/failure.ts';
import type { Pair } from './shuffle.ts';

function longOf(text: string): bigint {
  return /^[-+]?\d+$/.test(text) ? BigInt(text) : fail(`NumberFormatException: For input string: "${text}"`);
}

function doubleOf(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text);
  return Number.isNaN(value) ? fail(`NumberFormatException: For input string: "${text}"`) : value;
}

const greatest = <T>(values: T[]): T => values.reduce((a, b) => (b > a ? b : a));
const least = <T>(values: T[]): T => values.reduce((a, b) => (b < a ? b : a));

const AGGREGATORS = new Map<string, (values: string[]) => string | number | bigint>([
  ['LongValueSum', (values) => values.map(longOf).reduce((a, b) => a + b)],
  ['LongValueMax', (values) => greatest(values.map(longOf))],
  ['LongValueMin', (values) => least(values.map(longOf))],
  ['DoubleValueSum', (values) => printerFor(DOUBLE)(values.map(doubleOf).reduce((a, b) => a + b))],
  ['StringValueMax', greatest],
  ['StringValueMin', least],
  ['UniqValueCount', (values) => new Set(values).size],
]);

/** Streaming's `-reducer aggregate`. Each key names what to do with its values, as in `LongValueSum:bees`. */
export async function aggregate(pairs: readonly Pair[]): Promise<Pair[]> {
  const groups = new Map<string, string[]>();
  for (const { key, value } of pairs) if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  return Array.from(groups, ([key, values]) => {
    const [name = ''] = key.split(':');
    const aggregator = AGGREGATORS.get(name) ?? fail(`Skep has no aggregator ${name}`);
    return { key: key.slice(name.length + 1), value: String(aggregator(values)) };
  });
}
