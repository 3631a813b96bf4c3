import { valuesOf } from '../../../src/engine/batches.ts';
import {
  type Exact,
  type HiveType,
  nanosOf,
  partsOf,
  secondsOf,
  type Value,
} from '../../../src/engine/values.ts';
import type { Session } from '../../../src/node/index.ts';

export type Rows = unknown[][];

function bitsOf(number: number): string {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(number);
  return Number.isNaN(number) ? 'NaN' : bytes.toString('hex');
}

/**
 * A value as JSON that loses nothing, and that awkward.py makes too: the bits of a float, the digits of an integer,
 * an unscaled decimal, days, nanoseconds, bytes in hexadecimal, and a map as pairs in the order of their keys.
 */
function canonical(type: HiveType, value: Value): unknown {
  if (value === null || typeof value === 'boolean' || typeof value === 'string') return value;
  if (value instanceof Uint8Array) return Buffer.from(value).toString('hex');
  const parts = partsOf(type);
  if (value instanceof Map) {
    return Array.from(value, ([key, item]) => [key as string, canonical(parts[1]!, item)] as const).sort(
      ([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)),
    );
  }
  if (Array.isArray(value)) {
    if (type.kind === 'uniontype') return [value[0], canonical(parts[value[0] as number]!, value[1]!)];
    return value.map((part, at) => canonical(parts[type.kind === 'array' ? 0 : at]!, part));
  }
  if (type.kind === 'float' || type.kind === 'double') return bitsOf(value as number);
  if (type.kind !== 'timestamp') return String(value as Exact);
  return String(BigInt(secondsOf(value as Exact)) * 10n ** 9n + BigInt(nanosOf(value as Exact)));
}

export async function canonicalRows(session: Session, query: string): Promise<Rows> {
  const rows: Rows = [];
  let types: HiveType[] = [];
  await session.stream(query, {
    start: (fields) => void (types = fields.map(({ type }) => type)),
    write(batch) {
      const columns = types.map((_, at) => valuesOf(batch.column(at)));
      for (let row = 0; row < batch.length; row++)
        rows.push(types.map((type, at) => canonical(type, columns[at]![row]!)));
    },
  });
  return rows;
}
