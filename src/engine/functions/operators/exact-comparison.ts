// Hive 1 and 2 compare a BIGINT with text as DOUBLEs, which confuses neighbouring ids past 2^53, and Hive 3.1 refuses
// to. Skep compares the two exactly.
import { exactOf } from '../../types/exact.ts';
import { parseDouble, readDecimal } from '../../types/parse-number.ts';
import { decimalType, type HiveType, isIntegral, isText } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';

/** Turns an operand, which is not NULL, into a value of a type in which it is compared without loss. */
export interface ExactReader {
  readonly type: HiveType;
  readonly read: (value: Value) => Value;
}

/** A number past every BIGINT. */
const BEYOND = 95n * 10n ** 17n;

/** The text's number times 10^scale. Further places become a last digit of 5, which keeps its place among the others. */
function scaledNumber(text: string, scale: number): Exact | null {
  const rough = parseDouble(text);
  if (rough === null) return null;
  if (scale === 1 && Math.abs(rough) < 1e14) return 5 * (Math.floor(rough) + Math.ceil(rough)) + 0;
  if (!(Math.abs(rough) < 9.4e18)) return (rough < 0 ? -BEYOND : BEYOND) * 10n ** BigInt(scale);
  if (rough === 0) return 0;
  const written = readDecimal(text.replace(/[\0- dDfF]/g, ''))!;
  const surplus = written.scale - (scale - 1);
  const [digits, unit] = [BigInt(written.unscaled), 10n ** BigInt(Math.abs(surplus))];
  if (surplus <= 0) return exactOf(10n * digits * unit);
  return exactOf(10n * (digits / unit) + (digits % unit === 0n ? 0n : digits < 0n ? -5n : 5n));
}

function readPart(reader: ExactReader | undefined, value: Value): Value {
  return reader && value !== null ? reader.read(value) : value;
}

/** For operands of which the first is compared with each of the others: a reader for each that needs one. */
export function exactReaders(types: readonly HiveType[]): (ExactReader | undefined)[] {
  const [first] = types;
  if (types.every((type) => type.kind === 'array'))
    return exactReaders(types.map(({ element }) => element)).map(
      (reader) =>
        reader && {
          type: { kind: 'array', element: reader.type },
          read: (items) => (items as Value[]).map((item) => readPart(reader, item)),
        },
    );
  if (first?.kind === 'struct' && types.every((type) => type.kind === 'struct')) {
    if (types.some(({ fields }) => fields.length !== first.fields.length)) return [];
    const byField = first.fields.map((_, at) => exactReaders(types.map(({ fields }) => fields[at]!.type)));
    return types.map(({ fields }, operand) => {
      const readers = byField.map((each) => each[operand]);
      if (!readers.some(Boolean)) return undefined;
      return {
        type: {
          kind: 'struct',
          fields: fields.map((field, at) => ({ ...field, type: readers[at]?.type ?? field.type })),
        },
        read: (parts) => (parts as Value[]).map((part, at) => readPart(readers[at], part)),
      };
    });
  }
  const applies =
    types.some(({ kind }) => kind === 'bigint') &&
    types.every((type) => isIntegral(type) || isText(type) || type.kind === 'void');
  if (!applies) return [];
  // Among whole numbers any fraction is as good as a half. Two texts need their fractions.
  const scale = isText(first!) && types.slice(1).some(isText) ? 19 : 1;
  const reader: ExactReader = {
    type: decimalType(19 + scale, scale),
    read: (text) => scaledNumber(text as string, scale),
  };
  return types.map((type) => (isText(type) ? reader : undefined));
}

/** Whether `greatest` or `least` reads a BIGINT or text as a DOUBLE. Its result is one too, so it cannot be exact. */
export function picksAsDouble(name: string, given: HiveType, read: HiveType): boolean {
  return (
    (name === 'greatest' || name === 'least') &&
    read.kind === 'double' &&
    (given.kind === 'bigint' || isText(given))
  );
}
