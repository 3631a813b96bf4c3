/** Finds the order of labels that are dates or numbers in all but their type: `2024-03`, `Mar 2024`, 202403. */

type Reader = (text: string) => number;

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');

function placeAmong(names: readonly string[], text: string): number {
  const at = text.length < 3 ? -1 : names.findIndex((name) => name.startsWith(text.toLowerCase()));
  return at < 0 ? NaN : at;
}

function monthOf(text: string): number {
  const month = /^\d/.test(text) ? Number(text) - 1 : placeAmong(MONTHS, text);
  return month >= 0 && month < 12 ? month : NaN;
}

/** Reads the parts of a date that the pattern names. */
function dates(pattern: string): Reader {
  const whole = new RegExp(`^${pattern}$`, 'i');
  return (text) => {
    const parts = whole.exec(text)?.groups;
    if (!parts) return NaN;
    const { year, month = '1', quarter = 1, week = 1, day = 1, hour = 0, minute = 0, second = 0 } = parts;
    if (Number(day) < 1 || Number(day) > 31) return NaN;
    const months = monthOf(month) + 3 * (Number(quarter) - 1);
    const days = Number(day) + 7 * (Number(week) - 1);
    return Date.UTC(Number(year), months, days, Number(hour), Number(minute)) + 1000 * Number(second);
  };
}

const YEAR = String.raw`(?<year>(?:1[89]|2[01])\d\d)`;
const MONTH = String.raw`(?<month>\d\d?|[a-z]{3,9})`;
const DAY = String.raw`(?<day>\d\d?)`;
const TIME = String.raw`(?:[ T](?<hour>\d\d?)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?)?Z?)?`;
const GAP = '[-/., ]+';

export const DIGIT_PERIODS = dates(String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)?`);

/** The first group in which just one reader takes every label decides: 01/02/2024 alone could be either date. */
const TEXT_READERS: readonly (readonly Reader[])[] = [
  [DIGIT_PERIODS],
  [(text) => (/^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : NaN)],
  [dates(`${YEAR}${GAP}${MONTH}(?:${GAP}${DAY}${TIME})?`)],
  [dates(String.raw`${YEAR}[- ]?(?:Q(?<quarter>[1-4])|W?(?<week>\d\d?))`)],
  [dates(`(?:${MONTH}|Q(?<quarter>[1-4]))${GAP}${YEAR}`)],
  [dates(`${DAY}${GAP}${MONTH}${GAP}${YEAR}${TIME}`), dates(`${MONTH}${GAP}${DAY}${GAP}${YEAR}${TIME}`)],
  [(text) => placeAmong(MONTHS, text)],
  [(text) => placeAmong(WEEKDAYS, text)],
];

/** Each label's place, and NaN for a missing one. Nothing, unless the reader takes all that are there. */
export function placesBy(read: Reader, labels: readonly (string | undefined)[]): Float64Array | undefined {
  const places = new Float64Array(labels.length).fill(NaN);
  for (const [at, label] of labels.entries())
    if (label && Number.isNaN((places[at] = read(label)))) return undefined;
  return places;
}

export function placesOfText(labels: readonly (string | undefined)[]): Float64Array | undefined {
  for (const readers of TEXT_READERS) {
    const [first, second] = readers.flatMap((read) => placesBy(read, labels) ?? []);
    if (first && !second) return first;
  }
  return undefined;
}
