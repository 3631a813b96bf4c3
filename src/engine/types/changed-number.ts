import { casterFor } from './cast.ts';
import { powerOfTen, remainderExact } from './exact.ts';
import { INTEGER_LIMITS, parseDouble } from './parse-number.ts';
import { type HiveType, type IntegralKind, isFloating, isIntegral, isText } from './type.ts';
import type { Exact, Value } from './value.ts';

export interface NumberChange {
  readonly outcome: 'wrapped' | 'rounded' | 'truncated';
  /** Takes a value that is not NULL. */
  readonly isChanged: (value: Value) => boolean;
}

function fractionTest(from: HiveType): NumberChange['isChanged'] | undefined {
  if (isFloating(from)) return (value) => !Number.isInteger(value);
  if (isText(from)) return (value) => !Number.isInteger(parseDouble(value as string) ?? 0);
  if (from.kind !== 'decimal' || from.scale === 0) return undefined;
  const unit = powerOfTen(from.scale);
  return (value) => remainderExact(value as Exact, unit) !== 0;
}

/** How a cast may give another number without a word: to a narrower integer, or to DECIMAL with its default digits. */
export function wholeNumberChange(from: HiveType, to: HiveType): NumberChange | undefined {
  if (to.kind === 'decimal') {
    const hasFraction = to.precision === 10 && to.scale === 0 && fractionTest(from);
    if (!hasFraction) return undefined;
    const cast = casterFor(from, to);
    return { outcome: 'rounded', isChanged: (value) => hasFraction(value) && cast(value) !== null };
  }
  if (!isIntegral(to) || to.kind === 'bigint') return undefined;
  const limit = INTEGER_LIMITS[to.kind as IntegralKind];
  const isWider = isFloating(from) || (isIntegral(from) && INTEGER_LIMITS[from.kind as IntegralKind] > limit);
  if (!isWider) return undefined;
  return {
    outcome: 'wrapped',
    isChanged: (value) => (value as Exact) <= -limit - 1 || (value as Exact) >= limit,
  };
}

/** As `wholeNumberChange`, for a column that is written to. No CAST asked for a fraction to be dropped there. */
export function storedNumberChanges(from: HiveType, to: HiveType): NumberChange[] {
  const hasFraction = isIntegral(to) && !isText(from) && fractionTest(from);
  const change = wholeNumberChange(from, to);
  return [
    ...(change ? [change] : []),
    ...(hasFraction ? [{ outcome: 'truncated', isChanged: hasFraction } as const] : []),
  ];
}
