// Checks for casts, calls and arithmetic that silently give NULL, or another value than was meant.
import { EXACT_NUMBER } from '../../analyzer/exact-comparison.ts';
import { evaluateConstant } from '../../compiler/evaluate.ts';
import { allOf, isNull, not } from '../../plan/conditions.ts';
import { argumentsOf, type Expression, type Operation } from '../../plan/expression.ts';
import { quoteText } from '../../syntax/quote.ts';
import { wholeNumberChange } from '../../types/changed-number.ts';
import { impossibleTimeOutcome, isImpossibleTime } from '../../types/impossible-time.ts';
import { INTEGER_LIMITS, parseDouble } from '../../types/parse-number.ts';
import { type IntegralKind, isDateOrTimestamp, isIntegral, isNumeric, isText } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import type { Written } from '../context.ts';
import { shownType } from '../files/misfit-reason.ts';
import { timePatternOf } from '../files/time-pattern.ts';
import type { Note } from '../note.ts';
import { type Check, type Hits, holds } from './check.ts';
import { howMany, named, shortened, shownValue } from './hit-wording.ts';
import { divisionByZero, keyInOtherCase } from './missing-values.ts';
import { unreadGeometry } from './unread-geometry.ts';
import { mayOverflowIn } from './wide-numbers.ts';

const BARE_DECIMAL = /(?<=\bas\s+)(?:decimal|dec|numeric)(?=\s*\))/gi;

/** ` in 3 rows`, or nothing for a constant. */
function inRows(hits: Hits, expression: Expression): string {
  return argumentsOf(expression).every(({ kind }) => kind === 'literal') ? '' : ` in ${howMany(hits, 'row')}`;
}

function patternAdvice(conversion: Expression, name: string, { examples }: Hits): string {
  const takesPattern = conversion.kind === 'call' && conversion.name === 'unix_timestamp';
  const guess =
    (takesPattern || isDateOrTimestamp(conversion.type)) &&
    timePatternOf(examples.map(([text]) => text as string));
  if (!guess) return '';
  const seconds = `unix_timestamp(${name}, ${quoteText(guess.pattern)})`;
  const doubt = guess.alternative ? `, or with ${quoteText(guess.alternative)} if the day comes first` : '';
  return ` Read it with ${takesPattern ? seconds : `from_unixtime(${seconds})`}${doubt}.`;
}

/** Text that is no number or time. Blank text is how a file says that a value is missing. */
function unconvertedText(conversion: Expression, text: Expression): Check | undefined {
  const name = conversion.kind === 'call' ? conversion.name : conversion.kind;
  const isCast = name === 'cast' && (isNumeric(conversion.type) || isDateOrTimestamp(conversion.type));
  const isSummand = name === 'number_or_zero';
  if (!isCast && !isSummand && name !== 'unix_timestamp' && name !== EXACT_NUMBER) return undefined;
  const fails = isSummand
    ? holds('is no number', [text], (value: string) => parseDouble(value) === null)
    : isNull(conversion);
  const target = name === EXACT_NUMBER ? 'a number' : shownType(conversion.type);
  const failure = name === 'unix_timestamp' ? "fit unix_timestamp's pattern" : `convert to ${target}`;
  return {
    condition: allOf([fails, holds('is not blank', [text], (value: string) => value.trim() !== '')]),
    sign: 'noValue',
    shown: [text],
    note: (hits) => ({
      cause: 'conversion-gave-null',
      message: `In ${howMany(hits, 'row')}, ${named(text)} does not ${failure}. The first is ${quoteText(shortened(hits.examples[0]![0] as string))}. Hive ${isSummand ? 'adds those up as 0' : 'makes NULL of those'}.${patternAdvice(conversion, named(text), hits)}`,
    }),
  };
}

function impossibleTime({ kind, type }: Expression, text: Expression): Check | undefined {
  if (kind !== 'cast' || !isDateOrTimestamp(type)) return undefined;
  return {
    condition: holds('is impossible time', [text], (value: string) => isImpossibleTime(value, type)),
    sign: 'rollover',
    shown: [text],
    note: (hits) => {
      const first = hits.examples[0]![0] as string;
      return {
        cause: 'impossible-time',
        message: `In ${howMany(hits, 'row')}, ${named(text)} is no real ${shownType(type)}. The first is ${quoteText(first)}. ${impossibleTimeOutcome(first, type)}`,
      };
    },
  };
}

/** A number with more digits before the point than a DECIMAL has room for, or a DECIMAL too large for an integer. */
function numberBecameNull(cast: Expression, number: Expression): Check | undefined {
  const mayFail = cast.type.kind === 'decimal' || (number.type.kind === 'decimal' && isIntegral(cast.type));
  if (cast.kind !== 'cast' || !isNumeric(number.type) || !mayFail) return undefined;
  return {
    condition: allOf([isNull(cast), not(isNull(number))]),
    sign: 'noValue',
    shown: [number],
    note: (hits) => ({
      cause: 'conversion-gave-null',
      message: `In ${howMany(hits, 'row')}, ${named(number)} is too large for ${shownType(cast.type)}. The first is ${shownValue(hits.examples[0]![0]!, number)}. Hive makes NULL of those.`,
    }),
  };
}

/** A CAST that wraps around, or that rounds because DECIMAL was written without its digits. */
function changedByCast(cast: Expression, given: Expression, { text }: Written): Check | undefined {
  const change = cast.kind === 'cast' && wholeNumberChange(given.type, cast.type);
  if (!change) return undefined;
  const isRounding = change.outcome === 'rounded';
  if (isRounding && text.search(BARE_DECIMAL) < 0) return undefined;
  return {
    condition: holds(change.outcome, [given], change.isChanged),
    sign: isRounding ? undefined : 'overflow',
    shown: [given, cast],
    note: (hits) => {
      const [before, after] = hits.examples[0]!;
      const example = `${shownValue(before!, given)} became ${shownValue(after!, cast)}`;
      return isRounding
        ? {
            cause: 'decimal-rounded',
            message: `DECIMAL alone is DECIMAL(10,0), which has no decimal places, so ${named(given)} was rounded${inRows(hits, cast)}: ${example}. Say how many digits and places you want, as in DECIMAL(18,2).`,
          }
        : {
            cause: 'integer-overflow',
            message: `${named(given)} does not fit ${shownType(cast.type)}${inRows(hits, cast)}, and Hive gives another number: ${example}. Cast it to BIGINT.`,
          };
    },
  };
}

const EXACTLY: Partial<Record<Operation['operator'], (a: bigint, b: bigint) => bigint>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
};

function overflow(arithmetic: Expression): Check | undefined {
  const operate = arithmetic.kind === 'operation' && EXACTLY[arithmetic.operator];
  if (!operate || !isIntegral(arithmetic.type)) return undefined;
  const { args, operator, type } = arithmetic;
  const limit = INTEGER_LIMITS[type.kind as IntegralKind];
  const exactly = (values: readonly Value[]): bigint =>
    values.map((value) => BigInt(value as Exact)).reduce(operate);
  return {
    condition: holds('overflows', args, (...values: Exact[]) => {
      const result = exactly(values);
      return result < -limit || result >= limit;
    }),
    sign: 'overflow',
    wideSign: mayOverflowIn(arithmetic),
    shown: [arithmetic, ...args],
    note: (hits) => {
      const [result, ...values] = hits.examples[0] as Exact[];
      return {
        cause: 'integer-overflow',
        message: `${named(arithmetic)} is too large for ${shownType(type)}${inRows(hits, arithmetic)}, and Hive wraps around: ${shortened(values.join(` ${operator} `))} gave ${result}, not ${exactly(values)}. CAST an operand to ${type.kind === 'bigint' ? 'DECIMAL(38,0)' : 'BIGINT'} first.`,
      };
    },
  };
}

/** The checks for an expression itself, not for its parts. `expectsNull`: the query tests it for NULL, or replaces that. */
export function valueChecks(expression: Expression, expectsNull: boolean, context: Written): Check[] {
  const [first] = argumentsOf(expression);
  if (!first) return [];
  const readsText = isText(first.type);
  return [
    readsText ? impossibleTime(expression, first) : overflow(expression),
    expectsNull ? undefined : (readsText ? unconvertedText : numberBecameNull)(expression, first),
    expectsNull
      ? undefined
      : (divisionByZero(expression) ?? keyInOtherCase(expression) ?? unreadGeometry(expression)),
    changedByCast(expression, first, context),
  ].filter((check) => check !== undefined);
}

/** The same for a number that is worked out before the query runs, such as `365 * 24 * 3600 * 1000`. */
export function constantNumberNotes(expression: Expression, context: Written): (Note | undefined)[] {
  if (!isNumeric(expression.type)) return [];
  return valueChecks(expression, true, context).flatMap(({ condition, shown, note }) => {
    if (condition.kind !== 'call') return [];
    const values = condition.args.map(evaluateConstant);
    if (values.includes(null) || !(condition.body as (...args: Value[]) => Value)(...values)) return [];
    return note({ count: 1, complete: true, examples: [shown.map(evaluateConstant)] });
  });
}
