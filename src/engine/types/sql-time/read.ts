import { dateOf, weekdayOf, yearOf } from '../calendar.ts';
import { DAY_NAMES, MONTH_NAMES } from '../java/time-pattern.ts';
import { momentOf, SECONDS_PER_DAY } from '../moment.ts';
import type { Moment } from '../value.ts';
import { isoYear } from '../weeks.ts';
import {
  type FieldToken,
  MERIDIEM,
  PatternError,
  SEPARATORS,
  splitSqlPattern,
  type Token,
  WIDTHS,
} from './pattern.ts';

/** What a text can say, the fields that say it, and its range. */
const PARTS = {
  year: [/^(Y+|R+)$/, 0, 9999],
  month: [/^(MM|MON|MONTH)$/, 1, 12],
  day: [/^DD$/, 1, 31],
  'day of the year': [/^DDD$/, 1, 366],
  'ISO year': [/^IY*$/, 0, 9999],
  'ISO week': [/^IW$/, 1, 53],
  weekday: [/^(ID|DAY|DY)$/, 1, 7],
  hour: [/^HH24$/, 0, 23],
  'hour of AM or PM': [/^HH(12)?$/, 1, 12],
  'half of the day': [MERIDIEM, 0, 1],
  minute: [/^MI$/, 0, 59],
  second: [/^SS$/, 0, 59],
  'second of the day': [/^SSSSS$/, 0, SECONDS_PER_DAY - 1],
  fraction: [/^FF/, 0, 1e9],
  "zone's hour": [/^TZH$/, 0, 15],
  "zone's minute": [/^TZM$/, 0, 59],
} as const;

type Part = keyof typeof PARTS;
type Parts = Partial<Record<Part, number>>;

/** Reads the start of a text into `parts`, and gives the rest. */
type Step = (text: string, parts: Parts) => string;

const WAYS_TO_SAY_A_DATE = ['day,month,year', 'day of the year,year', 'ISO week,ISO year,weekday'];
const DATE_PARTS = new Set(WAYS_TO_SAY_A_DATE.join().split(','));
const CONFLICTS: readonly (readonly [Part, ...Part[]])[] = [
  ['hour', 'hour of AM or PM', 'half of the day'],
  ['second of the day', 'hour', 'hour of AM or PM', 'half of the day', 'minute', 'second'],
];

function partOf({ name }: FieldToken): Part {
  const part = (Object.keys(PARTS) as Part[]).find((each) => PARTS[each][0].test(name));
  if (!part) throw new PatternError(`${name} can be written, but not read`);
  return part;
}

function checkParts(parts: readonly Part[]): void {
  const repeated = parts.find((part, at) => parts.indexOf(part) < at);
  if (repeated)
    throw new PatternError(
      `The ${repeated} is there twice${repeated === 'month' ? '. The minute is MI' : ''}`,
    );
  if (
    !WAYS_TO_SAY_A_DATE.includes(
      parts
        .filter((part) => DATE_PARTS.has(part))
        .sort((a, b) => a.localeCompare(b, 'en'))
        .join(),
    )
  )
    throw new PatternError('A date is read from YYYY, MM and DD; from YYYY and DDD; or from IYYY, IW and ID');
  for (const [part, ...rivals] of CONFLICTS) {
    const rival = parts.includes(part) && rivals.find((other) => parts.includes(other));
    if (rival) throw new PatternError(`The ${part} cannot be read together with the ${rival}`);
  }
  if (parts.includes("zone's minute") && !parts.includes("zone's hour"))
    throw new PatternError('TZM needs TZH');
}

function expected(what: string, text: string): PatternError {
  return new PatternError(`${what} is expected ${text === '' ? 'at the end' : `at '${text}'`}`);
}

function startsWith(text: string, word: string): boolean {
  return text.slice(0, word.length).toUpperCase() === word.toUpperCase();
}

/** Missing digits are those of this year. With RR, two digits mean the year nearest to this half of the century. */
function fullYear(digits: string, name: string, thisYear: number): number {
  const value = Number(digits);
  const year = thisYear - (thisYear % 10 ** digits.length) + value;
  if (!name.startsWith('R') || digits.length !== 2) return year;
  return year + 100 * (Number(thisYear % 100 >= 50) - Number(value >= 50));
}

function numberStep(
  { name, written, isUnpadded }: FieldToken,
  part: Part,
  isExact: boolean,
  today: number,
): Step {
  const width = WIDTHS.get(name)!;
  const fewest = isExact && !isUnpadded && name !== 'FF' ? width : 1;
  const spelling = new RegExp(`^${name === 'TZH' ? '[+-]?' : ''}(\\d{${fewest},${width}})`);
  const [, least, most] = PARTS[part];
  const thisYear = part === 'year' ? yearOf(today) : part === 'ISO year' ? isoYear(today) : undefined;
  return (text, parts) => {
    const [whole, digits] = spelling.exec(text) ?? [];
    if (!digits) throw expected(written, text);
    const value =
      thisYear === undefined
        ? Number(part === 'fraction' ? digits.padEnd(9, '0') : digits)
        : fullYear(digits, name, thisYear);
    if (value < least || value > most)
      throw new PatternError(`The ${part} runs from ${least} to ${most}, and ${written} is ${digits}`);
    parts[part] = value;
    return text.slice(whole!.length);
  };
}

function fieldStep(token: FieldToken, isExact: boolean, today: number): Step {
  const { name, written } = token;
  const part = partOf(token);
  if (WIDTHS.has(name)) return numberStep(token, part, isExact, today);
  if (part === 'half of the day') {
    return (text, parts) => {
      const half = MERIDIEM.exec(text)?.[0];
      if (!half || (isExact && half.length !== name.length)) throw expected(written, text);
      parts[part] = Number(startsWith(half, 'P'));
      return text.slice(half.length);
    };
  }
  const isShort = name === 'MON' || name === 'DY';
  const names = (part === 'month' ? MONTH_NAMES : DAY_NAMES).map((full) =>
    isShort ? full.slice(0, 3) : full,
  );
  return (text, parts) => {
    const index = names.findIndex((each) => startsWith(text, each));
    if (index < 0) throw expected(written, text);
    parts[part] = index + 1;
    return text.slice(names[index]!.length);
  };
}

function stepFor(token: Token, isExact: boolean, today: number): Step {
  if (token.kind === 'field') return fieldStep(token, isExact, today);
  const { kind, written } = token;
  return (text) => {
    // Any run of separators stands for any other.
    const found =
      kind === 'separator' && !isExact
        ? SEPARATORS.exec(text)?.[0]
        : startsWith(text, written)
          ? written
          : undefined;
    if (found === undefined) throw expected(`'${written}'`, text);
    return text.slice(found.length);
  };
}

function dateOfParts(parts: Parts): number {
  const {
    year = 0,
    month,
    day = 0,
    'day of the year': dayOfYear,
    'ISO year': weekYear,
    'ISO week': week = 0,
    weekday = 0,
  } = parts;
  if (weekYear !== undefined) {
    const fourth = dateOf(weekYear, 1, 4);
    const date = fourth - weekdayOf(fourth) + 7 * (week - 1) + weekday - 1;
    if (isoYear(date) === weekYear) return date;
  } else {
    const date = dateOf(year, month ?? 1, dayOfYear ?? day);
    if (date < dateOf(year, (month ?? 12) + 1, 1)) return date;
  }
  throw new PatternError('There is no such day');
}

/** `today` completes years that lack digits. A zone is read and dropped, as in any cast to TIMESTAMP. */
export function sqlTimeReaderFor(pattern: string, today: number): (text: string) => Moment {
  const { tokens, isExact } = splitSqlPattern(pattern);
  checkParts(tokens.flatMap((token) => (token.kind === 'field' ? [partOf(token)] : [])));
  const steps = tokens.map((token) => stepFor(token, isExact, today));
  return (text) => {
    const parts: Parts = {};
    const rest = steps.reduce((left, step) => step(left, parts), text);
    if ((isExact ? rest : rest.trim()) !== '') throw new PatternError(`'${rest}' is left over`);
    const { 'hour of AM or PM': ofHalf = 0, 'half of the day': half = 0, minute = 0, second = 0 } = parts;
    const time =
      parts['second of the day'] ?? (parts.hour ?? (ofHalf % 12) + 12 * half) * 3600 + minute * 60 + second;
    return momentOf(dateOfParts(parts) * SECONDS_PER_DAY + time, parts.fraction ?? 0);
  };
}
