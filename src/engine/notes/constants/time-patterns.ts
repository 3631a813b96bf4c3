import { splitPattern } from '../../types/java/time-pattern.ts';
import { isKnownZone } from '../../types/time-zone.ts';
import type { TextCheck } from './text-check.ts';

/** Letters that Java takes, but for another field than most writers think. Each has the spelling that was meant. */
const SLIPS: readonly (readonly [slip: RegExp, meant: (letters: string) => string, reason: string])[] = [
  [
    /(?<!w.*)Y+(?!.*w)/,
    (letters) => letters.toLowerCase(),
    'YYYY is the year that the week belongs to; the year is yyyy.',
  ],
  [/(?<=[Mm].*)DD|DD(?=.*[Mm])/, () => 'dd', 'DD is the day of the year; the day of the month is dd.'],
  [
    /uu+/,
    (letters) => 'y'.repeat(letters.length),
    'u is the number of the weekday, and the year only in Hive 4; yyyy is the year in both.',
  ],
  [/(?<=[Hh]:)MM/, () => 'mm', 'MM is the month; the minute is mm.'],
  [
    /(?<!M.*)(?:(?<=[yd][-/.]?)m+|m+(?=[-/.]?[yd]))(?!.*M)/,
    (letters) => letters.toUpperCase(),
    'mm is the minute; the month is MM.',
  ],
  [
    /(?<!a.*)h+(?!.*a)/,
    (letters) => letters.toUpperCase(),
    'hh runs from 1 to 12; the hour from 0 to 23 is HH.',
  ],
  [/(?<=m:)SS(?!S)/, () => 'ss', 'SS is the millisecond; the second is ss.'],
];

export const checkTimePattern: TextCheck = (pattern) => {
  const cause = 'date-pattern';
  if (!splitPattern(pattern)) {
    return {
      cause,
      message: `'${pattern}' is not a pattern of Java's SimpleDateFormat, such as 'yyyy-MM-dd HH:mm:ss'. Other letters go in single quotes.`,
    };
  }
  if (pattern.length > 100 || /'[^']*[YDmMhS][^']*'/.test(pattern)) return undefined;
  let meant = pattern;
  const reasons: string[] = [];
  for (const [slip, mend, reason] of SLIPS) {
    if (slip.test(meant)) reasons.push(reason);
    meant = meant.replace(slip, mend);
  }
  return reasons.length > 0
    ? { cause, message: `In a date pattern, ${reasons.join(' ')}`, meant }
    : undefined;
};

export const checkZone: TextCheck = (name) => {
  if (isKnownZone(name)) return undefined;
  return {
    cause: 'unknown-zone',
    message: `There is no time zone '${name}', so Hive takes it as UTC. Zones have names such as 'Europe/Rome' or 'GMT+2'.`,
    meant: [name.replace(/^(?:UTC)?(?=[+-])/i, 'GMT'), name.toUpperCase()].find(isKnownZone),
  };
};
