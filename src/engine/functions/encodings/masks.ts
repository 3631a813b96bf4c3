import { dateOf, dayOf, monthOf, yearOf } from '../../types/calendar.ts';
import { padChar, trimTrailingSpaces } from '../../types/code-points.ts';
import { exactOf } from '../../types/exact.ts';
import { type HiveType, isIntegral, isText } from '../../types/type.ts';
import type { Exact, Value } from '../../types/value.ts';
import { type Implementation, scalar } from '../define.ts';
import type { BoundCall, ScalarFunction } from '../definition.ts';
import { overflowOf } from '../operators/arithmetic.ts';
import { constant, primitive, repeated } from '../parameters.ts';
import { digester } from './digests.ts';

/** Which characters of a value are hidden: from a start up to an end. */
type Stretch = (length: number) => readonly [start: number, end: number];

/** The option value that leaves characters, or a date's field, unmasked. */
const UNMASKED = -1;

function textMasker(stretch: Stretch, options: readonly Value[]): (value: string) => string {
  const [upper, lower, digit, other] = ['X', 'x', 'n', ''].map((usual, i) => {
    const option = options[i] === '' ? usual : (options[i] ?? usual);
    return typeof option === 'string'
      ? option[0]
      : option === UNMASKED
        ? undefined
        : String.fromCharCode(Number(option));
  });
  const replacements: (string | undefined)[] = [];
  const replacementOf = (character: string): string =>
    (/\p{Lu}/u.test(character)
      ? upper
      : /\p{Ll}/u.test(character)
        ? lower
        : /\p{Nd}/u.test(character)
          ? digit
          : other) ?? character;
  return (value) => {
    const [start, end] = stretch(value.length);
    let masked = value.slice(0, start);
    for (let i = start; i < end; i++)
      masked += replacements[value.charCodeAt(i)] ??= replacementOf(value[i]!);
    return masked + value.slice(end);
  };
}

function numberOption(option: Value | undefined, usual: number, least: number, most: number): number {
  const value = Number(option ?? usual);
  return value >= least && value <= most ? value : usual;
}

function numberMasker(type: HiveType, stretch: Stretch, options: readonly Value[]): (value: Exact) => Exact {
  const digit = String(numberOption(options[4], 1, 0, 9));
  const overflow = overflowOf(type);
  return (value) => {
    const digits = value === 0 ? '' : String(value).replace('-', '');
    const [start, end] = stretch(digits.length);
    const masked = BigInt(digits.slice(0, start) + digit.repeat(end - start) + digits.slice(end));
    return overflow(exactOf(value < 0 ? -masked : masked));
  };
}

/** The day counts from 1, but the month from 0, and so does the year. */
function dateMasker(options: readonly Value[]): (date: number) => number {
  const day = numberOption(options[5], 1, UNMASKED, 31) || 1;
  const month = numberOption(options[6], 0, UNMASKED, 11);
  const year = Number(options[7] ?? 0) || 1;
  return (date) =>
    dateOf(
      year === UNMASKED ? yearOf(date) : year,
      month === UNMASKED ? monthOf(date) : month + 1,
      day === UNMASKED ? dayOf(date) : day,
    );
}

/** An option that is NULL has its default. */
function bindMask(type: HiveType, stretch: Stretch, options: readonly Value[]): Implementation<BoundCall> {
  const { returns, body } = bindMaskOfPresent(type, stretch, options);
  return { returns, takesNulls: true, body: (value) => (value === null ? null : body(value)) };
}

function bindMaskOfPresent(
  type: HiveType,
  stretch: Stretch,
  options: readonly Value[],
): Implementation<BoundCall> {
  if (isIntegral(type)) return { returns: type, body: numberMasker(type, stretch, options) };
  if (type.kind === 'date') return { returns: type, body: dateMasker(options) };
  return bindTextMask(type, textMasker(stretch, options));
}

function bindTextMask(type: HiveType, mask: (value: string) => string): Implementation<BoundCall> {
  if (!isText(type)) return { returns: type, body: () => null };
  if (type.kind !== 'char')
    return { returns: type.kind === 'varchar' ? { ...type, length: 65_535 } : type, body: mask };
  // A CHAR's padding is masked too, and the result is the longest CHAR.
  return {
    returns: { kind: 'char', length: 255 },
    body: (value: string) => trimTrailingSpaces(mask(padChar(value, type.length))),
  };
}

function partialMask(
  name: string,
  which: string,
  result: string,
  stretch: (length: number, count: number) => [number, number],
): ScalarFunction {
  return scalar({
    usage: `${name}(value[, n[, options of mask]])`,
    description: `As mask, for ${which} n characters, by default 4.`,
    example: [`${name}('Ab-1234-Cd')`, result],
    takes: [primitive, repeated(constant(primitive))],
    bind([value, n, ...options]) {
      const count = Math.max(0, Number(n?.constant ?? 4));
      return bindMask(
        value!.type,
        (length) => stretch(length, Math.min(count, length)),
        options.map((option) => option.constant!),
      );
    },
  });
}

export const masks = [
  scalar({
    usage: 'mask(value[, upper[, lower[, digit[, other[, number[, day[, month[, year]]]]]]]])',
    description:
      'Hides capitals behind X, small letters behind x and digits behind n, or behind the given characters; -1 leaves a kind as it is. Whole numbers and dates are masked too.',
    example: ["mask('Ab-1234-Cd')", 'Xx-nnnn-Xx'],
    takes: [primitive, repeated(constant(primitive))],
    bind: ([value, ...options]) =>
      bindMask(
        value!.type,
        (length) => [0, length],
        options.map((option) => option.constant!),
      ),
  }),
  partialMask('mask_first_n', 'the first', 'Xx-n234-Cd', (_, count) => [0, count]),
  partialMask('mask_last_n', 'the last', 'Ab-123n-Xx', (length, count) => [length - count, length]),
  partialMask('mask_show_first_n', 'all but the first', 'Ab-1nnn-Xx', (length, count) => [count, length]),
  partialMask('mask_show_last_n', 'all but the last', 'Xx-nnn4-Cd', (length, count) => [0, length - count]),
  scalar({
    usage: 'mask_hash(text)',
    description: 'Hides a text behind its SHA-256 digest; NULL for other types.',
    example: ["substr(mask_hash('abc'), 1, 8)", 'ba7816bf'],
    takes: [primitive],
    bind: ([value]) => bindTextMask(value!.type, digester('sha256')),
  }),
];
