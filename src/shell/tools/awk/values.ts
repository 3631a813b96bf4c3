import { fail } from '../../system/failure.ts';
import { compilePattern, posixPattern } from '../../system/patterns.ts';
import { DIRECTIVE, directiveOf, formatNumber, pad } from '../../system/printf.ts';
import { sliceCharacters, unescaped } from '../../system/text.ts';

/** Text from the input, which is compared as a number if it looks like one. */
export class InputText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Table = Map<string, Value>;

/** What was never set is `undefined`, and is both 0 and the empty string. */
export type Value = number | string | InputText | undefined;

const NUMERIC = /^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$/;

export function numberOf(value: Value): number {
  if (typeof value === 'number') return value;
  const number = parseFloat(value instanceof InputText ? value.text : (value ?? ''));
  return Number.isFinite(number) ? number : 0;
}

export function textOfValue(value: Value, format = '%.6g'): string {
  if (typeof value !== 'number') return value instanceof InputText ? value.text : (value ?? '');
  if (Number.isSafeInteger(value)) return String(value);
  return Number.isInteger(value) ? String(BigInt(value)) : sprintf(format, [value]);
}

export function isNumeric(value: Value): boolean {
  return typeof value !== 'string' && (!(value instanceof InputText) || NUMERIC.test(value.text));
}

export function isTrue(value: Value): boolean {
  return isNumeric(value) ? numberOf(value) !== 0 : textOfValue(value) !== '';
}

export function compare(a: Value, b: Value): number {
  const asNumbers = isNumeric(a) && isNumeric(b);
  const first = asNumbers ? numberOf(a) : textOfValue(a);
  const second = asNumbers ? numberOf(b) : textOfValue(b);
  return first < second ? -1 : first > second ? 1 : 0;
}

export function sprintf(format: string, values: readonly Value[]): string {
  let at = 0;
  const next = (): Value =>
    at < values.length ? values[at++] : fail('not enough arguments to satisfy format string');
  return format.replace(DIRECTIVE, (whole, ...groups: string[]) => {
    const directive = directiveOf(groups, () => numberOf(next()));
    const { letter, precision } = directive;
    if (letter === '%') return letter;
    if (!/^[scdiouxXeEfFgG]$/.test(letter)) return whole;
    const value = next();
    if (letter === 's') return pad(sliceCharacters(textOfValue(value), 0, precision), directive);
    if (letter === 'c')
      return pad(
        isNumeric(value)
          ? String.fromCodePoint(Math.abs(Math.trunc(numberOf(value))))
          : sliceCharacters(textOfValue(value), 0, 1),
        directive,
      );
    const number = numberOf(value);
    return formatNumber(
      /[efg]/i.test(letter) || !Number.isFinite(number) ? number : BigInt(Math.trunc(number)),
      directive,
    );
  });
}

const MAX_KEPT_PATTERNS = 1000;
const patterns = new Map<string, RegExp>();

export function patternOf(text: string, flags = ''): RegExp {
  let pattern = patterns.get(`${flags}/${text}`);
  if (!pattern) {
    const source = text.replace(
      /\\(?:[abfnrtv]|[0-7]{1,3}|x\p{AHex}{1,2}|(.))/gsu,
      (whole, other?: string) => (other ? whole : unescaped(whole).replace(/[\\.*+?|[(^$]/, '\\$&')),
    );
    if (patterns.size > MAX_KEPT_PATTERNS) patterns.clear();
    patterns.set(`${flags}/${text}`, (pattern = compilePattern(posixPattern(source, 'awk'), flags)));
  }
  return pattern;
}

/** Splits as FS does: at blanks for a space, at any other one character, and otherwise at a regular expression. */
export function splitFields(text: string, separator: string, isPattern = separator.length > 1): string[] {
  if (text === '') return [];
  if (!isPattern)
    return separator === ' '
      ? (text.match(/[^ \t\n]+/g) ?? [])
      : separator === ''
        ? Array.from(text)
        : text.split(separator);
  const fields: string[] = [];
  let start = 0;
  for (const { 0: found, index } of text.matchAll(patternOf(separator, 'g'))) {
    if (found === '') continue;
    fields.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...fields, text.slice(start)];
}
