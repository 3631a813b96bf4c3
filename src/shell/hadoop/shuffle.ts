import { fail } from '../system/failure.ts';
import { compareText } from '../system/text.ts';

// Keys and values are byte strings, with one character for each byte, so that they sort and hash as Hadoop's Text does.

export interface Pair {
  readonly key: string;
  readonly value: string;
}

export type Configuration = ReadonlyMap<string, string>;
export type KeyOrder = (left: string, right: string) => number;

/** Java's hash of signed bytes. A Text starts from 1. */
export function hashBytes(bytes: string, start: number): number {
  let hash = start;
  for (let at = 0; at < bytes.length; at++)
    hash = (Math.imul(hash, 31) + ((bytes.charCodeAt(at) << 24) >> 24)) | 0;
  return hash;
}

interface KeyPart {
  readonly cut: (key: string) => string;
  readonly isNumeric: boolean;
  readonly isReversed: boolean;
}

/** Options as for `sort`, such as `-k1,1 -k2,2nr`. */
function keyParts(options: string, configuration: Configuration): KeyPart[] {
  const separator = configuration.get('mapreduce.map.output.key.field.separator') ?? '\t';
  const words = options.replace(/-k\s+/g, '-k').split(/\s+/).filter(Boolean);
  const common = words.filter((word) => /^-[nr]+$/.test(word));
  const keys = words.filter((word) => !common.includes(word));
  return (keys.length > 0 ? keys : ['-k1']).map((word) => {
    const [, first, from = 1, early, last, to = 0, late = ''] =
      /^-k([1-9]\d*)(?:\.(\d+))?([nr]*)(?:,(\d+)(?:\.(\d+))?([nr]*))?$/.exec(word) ??
      fail(`Invalid key option ${word}`);
    const flags = early + late || common.join('');
    return {
      cut(key) {
        const fields = key.split(separator).slice(Number(first) - 1, Number(last) || undefined);
        if (Number(to) > 0 && fields.length > 0) fields.push(fields.pop()!.slice(0, Number(to)));
        return fields.join(separator).slice(Number(from) - 1);
      },
      isNumeric: flags.includes('n'),
      isReversed: flags.includes('r'),
    };
  });
}

function usesKeyFields(className: string | undefined, kind: 'Partitioner' | 'Comparator'): boolean {
  if (className === undefined || className.endsWith('.HashPartitioner')) return false;
  return className.endsWith(`.KeyFieldBased${kind}`) || fail(`Skep cannot run the Java class ${className}`);
}

/** Which reducer gets a key. */
export function partitionerOf(configuration: Configuration, reducers: number): (key: string) => number {
  const fieldCount = configuration.get('num.key.fields.for.partition');
  const options = fieldCount
    ? `-k1,${fieldCount}`
    : configuration.get('mapreduce.partition.keypartitioner.options');
  const parts =
    usesKeyFields(configuration.get('mapreduce.job.partitioner.class'), 'Partitioner') && options
      ? keyParts(options, configuration)
      : undefined;
  return (key) =>
    ((parts?.reduce((hash, { cut }) => hashBytes(cut(key), hash), 0) ?? hashBytes(key, 1)) & 0x7fffffff) %
    reducers;
}

function leadingNumber(text: string): number {
  return Number(/^-?\d*\.?\d*/.exec(text)![0]) || 0;
}

export function keyOrderOf(configuration: Configuration): KeyOrder {
  if (!usesKeyFields(configuration.get('mapreduce.job.output.key.comparator.class'), 'Comparator'))
    return compareText;
  const parts = keyParts(configuration.get('mapreduce.partition.keycomparator.options') ?? '', configuration);
  return (left, right) => {
    for (const { cut, isNumeric, isReversed } of parts) {
      const order = isNumeric
        ? leadingNumber(cut(left)) - leadingNumber(cut(right))
        : compareText(cut(left), cut(right));
      if (order !== 0) return isReversed ? -order : order;
    }
    return 0;
  };
}

/** Sorts by key. Keys repeat a lot, so only the distinct ones are compared. */
export function sortPairs(pairs: readonly Pair[], order: KeyOrder): { pairs: Pair[]; groups: number } {
  const byKey = new Map<string, Pair[]>();
  for (const pair of pairs) if (!byKey.get(pair.key)?.push(pair)) byKey.set(pair.key, [pair]);
  const keys = [...byKey.keys()].sort(order);
  return {
    pairs: keys.flatMap((key) => byKey.get(key)!),
    groups: keys.filter((key, at) => at === 0 || order(keys[at - 1]!, key) !== 0).length,
  };
}
