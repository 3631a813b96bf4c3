// Hive 1 and 2 compare a BIGINT with text as DOUBLEs, which confuses neighbouring ids past 2^53, and Hive 3.1 refuses
// to. Skep compares the two exactly.
import type { Expression } from '../plan/expression.ts';
import { exactOf } from '../types/exact.ts';
import { parseDouble, readDecimal } from '../types/parse-number.ts';
import { decimalType, isIntegral, isText } from '../types/type.ts';
import type { Exact } from '../types/value.ts';
import { folded } from './fold.ts';

/** The name of the call that reads text for such a comparison. */
export const EXACT_NUMBER = 'exact_number';

const COMPARISONS = new Set(['=', '<>', '<=>', '<', '<=', '>', '>=', 'between', 'case']);
const TENTHS = decimalType(20, 1);
/** In tenths, a number past every BIGINT. */
const BEYOND = 95n * 10n ** 18n;

/** In tenths, a number that has the text's place among the whole numbers: any fraction becomes a half. */
function placeAmongIntegers(text: string): Exact | null {
  const rough = parseDouble(text);
  if (rough === null) return null;
  if (!(Math.abs(rough) < 9.4e18)) return rough < 0 ? -BEYOND : BEYOND;
  if (Math.abs(rough) < 1e14) return 5 * (Math.floor(rough) + Math.ceil(rough)) + 0;
  const { unscaled, scale } = readDecimal(text.replace(/[\0- dDfF]/g, ''))!;
  const [digits, unit] = [BigInt(unscaled), 10n ** BigInt(Math.abs(scale))];
  if (scale <= 0) return exactOf(10n * digits * unit);
  return exactOf(10n * (digits / unit) + (digits % unit === 0n ? 0n : digits < 0n ? -5n : 5n));
}

/** A function's arguments, with text read exactly where it is compared with a BIGINT. */
export function comparedExactly(name: string, args: readonly Expression[]): readonly Expression[] {
  if (!COMPARISONS.has(name) || args.length < 2) return args;
  // The first argument is compared with each of the others, but for the results of a CASE.
  const isCompared = (at: number): boolean =>
    name !== 'case' || at === 0 || (at % 2 === 1 && at < args.length - 1);
  const types = args.filter((_, at) => isCompared(at)).map(({ type }) => type);
  const applies =
    types.some(({ kind }) => kind === 'bigint') &&
    types.every((type) => isIntegral(type) || isText(type) || type.kind === 'void') &&
    !(isText(types[0]!) && types.slice(1).some(isText));
  if (!applies) return args;
  return args.map((argument, at) =>
    isCompared(at) && isText(argument.type)
      ? folded({ kind: 'call', name: EXACT_NUMBER, args: [argument], type: TENTHS, body: placeAmongIntegers })
      : argument,
  );
}
