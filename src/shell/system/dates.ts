import { fail } from './failure.ts';

// A wall time is the Date whose UTC fields read as the clocks of a zone do.

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const DAY = 86_400_000;
const UNITS: Record<string, number> = {
  sec: 1000,
  second: 1000,
  min: 60_000,
  minute: 60_000,
  hour: 3_600_000,
};
const DAY_UNITS: Record<string, number> = { day: 1, week: 7, fortnight: 14 };

function zoneName(time: number, timeZone: string, timeZoneName: 'short' | 'longOffset'): string {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName }).formatToParts(time).at(-1)!.value;
  } catch {
    return fail(`unknown time zone '${timeZone}'`);
  }
}

function offsetOf(text: string): number {
  const [, sign = '+', hours = '0', minutes = '0'] = /([+-])(\d\d?):?(\d\d)?$/.exec(text) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

function offsetAt(time: number, zone?: string): number {
  return zone ? offsetOf(zoneName(time, zone, 'longOffset')) : 0;
}

export function timeOfWall(wall: number, zone?: string): number {
  return wall - offsetAt(wall - offsetAt(wall, zone), zone);
}

/** C's strftime, with GNU's flags. Without a zone, in UTC. */
export function formatTime(format: string, time: number, zone?: string): string {
  const offset = offsetAt(time, zone);
  const wall = new Date(time + offset);
  const [year, month, day, hour, weekday] = [
    wall.getUTCFullYear(),
    wall.getUTCMonth(),
    wall.getUTCDate(),
    wall.getUTCHours(),
    wall.getUTCDay(),
  ];
  const dayOfYear = (date: Date): number =>
    Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0)) / DAY);
  const thursday = new Date(wall.getTime() + (4 - (weekday || 7)) * DAY);
  const numbers: Record<string, [value: number, width: number, fill?: string]> = {
    Y: [year, 1],
    y: [year % 100, 2],
    C: [Math.floor(year / 100), 2],
    m: [month + 1, 2],
    d: [day, 2],
    e: [day, 2, ' '],
    H: [hour, 2],
    k: [hour, 2, ' '],
    I: [hour % 12 || 12, 2],
    l: [hour % 12 || 12, 2, ' '],
    M: [wall.getUTCMinutes(), 2],
    S: [wall.getUTCSeconds(), 2],
    s: [Math.floor(time / 1000), 1],
    j: [dayOfYear(wall) + 1, 3],
    u: [weekday || 7, 1],
    w: [weekday, 1],
    q: [Math.floor(month / 3) + 1, 1],
    V: [Math.floor(dayOfYear(thursday) / 7) + 1, 2],
    G: [thursday.getUTCFullYear(), 1],
    U: [Math.floor((dayOfYear(wall) + 7 - weekday) / 7), 2],
    W: [Math.floor((dayOfYear(wall) + 7 - ((weekday + 6) % 7)) / 7), 2],
  };
  const zoneDigits = `${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
  const texts: Record<string, string> = {
    A: DAYS[weekday]!,
    a: DAYS[weekday]!.slice(0, 3),
    B: MONTHS[month]!,
    b: MONTHS[month]!.slice(0, 3),
    h: '%b',
    p: hour < 12 ? 'AM' : 'PM',
    P: hour < 12 ? 'am' : 'pm',
    z: zoneDigits.replace(':', ''),
    ':z': zoneDigits,
    Z: zone ? zoneName(time, zone, 'short') : 'UTC',
    F: '%Y-%m-%d',
    T: '%H:%M:%S',
    X: '%T',
    D: '%m/%d/%y',
    x: '%D',
    R: '%H:%M',
    r: '%I:%M:%S %p',
    c: '%a %b %e %T %Y',
    n: '\n',
    t: '\t',
    '%': '%',
  };
  const expand = (text: string): string =>
    text.replace(/%([-_0^]?)(\d*)(:z|.)/g, (whole, flag: string, width: string, letter: string) => {
      if (letter === 'N')
        return String(wall.getUTCMilliseconds())
          .padStart(3, '0')
          .padEnd(9, '0')
          .slice(0, Number(width || 9));
      const [value, usual = 0, fill = '0'] = numbers[letter] ?? [];
      if (value !== undefined)
        return String(value).padStart(
          flag === '-' ? 0 : Number(width || usual),
          flag === '_' ? ' ' : flag === '0' ? flag : fill,
        );
      const words = texts[letter] === undefined ? whole : expand(texts[letter]);
      return flag === '^' ? words.toUpperCase() : words;
    });
  return expand(format);
}

/** Reads what `date -d` takes: a date, a time and a zone, each optional, and steps such as `2 days ago`. */
export function parseTime(text: string, now: number, zone?: string): number {
  if (/^@-?[\d.]+$/.test(text)) return Number(text.slice(1)) * 1000;
  let rest = ` ${text.toLowerCase()} `;
  const take = (pattern: RegExp): string[] | undefined => {
    const found = pattern.exec(rest);
    if (found) rest = rest.replace(pattern, ' ');
    return found?.slice(1);
  };
  const indexIn = (names: string[], name: string): number =>
    names.findIndex((whole) => whole.toLowerCase().startsWith(name.slice(0, 3)));
  const invalid = (): never => fail(`invalid date '${text}'`);
  // As in GNU's date, a signed number straight after a time is its zone.
  const clock = take(
    /(?:t|\s)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*([ap]m)?\s*(z\b|[+-]\d\d?(?::?\d\d)?\b)?/,
  );
  const month = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
  const reordered = (parts: string[] | undefined, ...order: number[]): string[] | undefined =>
    parts && order.map((at) => parts[at]!);
  const date =
    take(/\s(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)/) ??
    take(/\s(\d{4})(\d\d)(\d\d)(?!\d)/) ??
    reordered(take(/\s(\d\d?)\/(\d\d?)\/(\d{4}|\d\d)\b/), 2, 0, 1) ??
    reordered(take(new RegExp(String.raw`\s(\d\d?)[ -]?${month}[ -]?(\d{4})?`)), 2, 1, 0) ??
    reordered(take(new RegExp(String.raw`\s${month} +(\d\d?)\b,? *(?:utc )?(\d{4})?`)), 2, 0, 1);
  const fixedZone = clock?.[4] ?? take(/\b(utc|gmt)\b/)?.[0];
  const [direction, weekday] =
    take(/\b(?:(last|next|this) +)?(sun|mon(?!th)|tue|wed|thu|fri|sat)[a-z]*,?/) ?? [];
  const wall = new Date(now + offsetAt(now, zone));
  if (date) {
    const [year = String(wall.getUTCFullYear()), name, day] = date;
    const index = /\d/.test(name!) ? Number(name) - 1 : indexIn(MONTHS, name!);
    wall.setUTCFullYear(
      Number(year) + (year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900),
      index,
      Number(day),
    );
    if (wall.getUTCMonth() !== index) invalid();
  } else if (weekday) {
    const ahead = (indexIn(DAYS, weekday) - wall.getUTCDay() + 7) % 7;
    wall.setUTCDate(
      wall.getUTCDate() + (direction === 'last' ? ahead - 7 : direction === 'next' ? ahead || 7 : ahead),
    );
  }
  if (date ?? clock ?? weekday ?? text.trim() === '') {
    const [hour = '0', minute = '0', second = '0', half] = clock ?? [];
    if (Number(hour) > 23 || Number(minute) > 59 || Number(second) >= 60) invalid();
    wall.setUTCHours(
      half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour),
      Number(minute),
      0,
      Number(second) * 1000,
    );
  }
  rest = rest
    .replace(/\b(now|today)\b/g, '')
    .replace('yesterday', '-1 day')
    .replace('tomorrow', '1 day');
  let [months, days, milliseconds] = [0, 0, 0];
  for (
    let step;
    (step = take(
      /([+-]? *\d+|next|last|this)? *(year|month|fortnight|week|day|hour|minute|min|second|sec)s?\b( +ago)?/,
    ));
  ) {
    const [amount = '1', unit = '', ago] = step;
    const count =
      ({ next: 1, last: -1, this: 0 }[amount] ?? Number(amount.replaceAll(' ', ''))) * (ago ? -1 : 1);
    months += count * (unit === 'year' ? 12 : unit === 'month' ? 1 : 0);
    days += count * (DAY_UNITS[unit] ?? 0);
    milliseconds += count * (UNITS[unit] ?? 0);
  }
  wall.setUTCMonth(wall.getUTCMonth() + months, wall.getUTCDate() + days);
  if (rest.trim() !== '' || Number.isNaN(wall.getTime())) invalid();
  return (fixedZone ? wall.getTime() - offsetOf(fixedZone) : timeOfWall(wall.getTime(), zone)) + milliseconds;
}
