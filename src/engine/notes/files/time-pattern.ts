export interface TimePatternGuess {
  /** In the letters of Java's SimpleDateFormat. */
  readonly pattern: string;
  /** Day and month the other way round, if the texts allow both. */
  readonly alternative?: string;
}

const TIME = /(?<=^|[ T:])(\d\d?):\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?( ?(?:Z|[+-]\d\d:?\d\d|UTC|GMT))?$/i;

/** `#` marks the day and the month where either could be first. */
const DATES: readonly (readonly [RegExp, string])[] = [
  [/^\d{4}([-/.])(?:1[3-9]|2\d|3[01])\1(?:1[0-2]|0?[1-9])(?!\d)/, 'yyyy$1dd$1MM'],
  [/^\d{4}([-/.])\d\d?\1\d\d?/, 'yyyy$1MM$1dd'],
  [/^\d\d?([-/.])\d\d?\1\d{4}/, '#$1#$1yyyy'],
  [/^\d\d?([-/.])\d\d?\1\d\d(?!\d)/, '#$1#$1yy'],
  [/^(?:19|20)\d{6}(?!\d)/, 'yyyyMMdd'],
  [/^\d\d?([-/ ])[a-z]{3}\1\d{4}/i, 'dd$1MMM$1yyyy'],
  [/^\d\d?([-/ ])[a-z]{3}\1\d\d(?!\d)/i, 'dd$1MMM$1yy'],
  [/^\d\d? [a-z]{4,9} \d{4}/i, 'd MMMM yyyy'],
  [/^[a-z]{3} \d\d?(,?) \d{4}/i, 'MMM d$1 yyyy'],
  [/^[a-z]{4,9} \d\d?(,?) \d{4}/i, 'MMMM d$1 yyyy'],
];

function timePattern([, , seconds, fraction, half, zone]: RegExpExecArray): string {
  const space = (text: string): string => (text.startsWith(' ') ? ' ' : '');
  return [
    half ? 'h:mm' : 'HH:mm',
    seconds && ':ss',
    fraction && `.${'S'.repeat(fraction.length - 1)}`,
    half && `${space(half)}a`,
    zone &&
      space(zone) + (/^ ?Z$/.test(zone) ? "'Z'" : zone.includes(':') ? 'XXX' : /\d/.test(zone) ? 'Z' : 'z'),
  ].join('');
}

/** The pattern that the first text is written in. A number above 12 in any of them tells day from month. */
export function timePatternOf(texts: readonly string[]): TimePatternGuess | undefined {
  const text = texts[0]!.trim();
  const [shape, spelling] = DATES.find(([candidate]) => candidate.test(text)) ?? [];
  if (!shape) return undefined;
  const date = shape.exec(text)![0];
  const rest = text.slice(date.length);
  const time = TIME.exec(rest);
  if (rest !== '' && time?.index !== 1) return undefined;
  const pattern =
    date.replace(shape, spelling!) + (time ? rest[0]!.replace('T', "'T'") + timePattern(time) : '');
  const [dayFirst, monthFirst] = [
    pattern.replace('#', 'dd').replace('#', 'MM'),
    pattern.replace('#', 'MM').replace('#', 'dd'),
  ];
  const exceeds = (place: number): boolean =>
    texts.some((each) => Number(each.trim().split(/\D/)[place]) > 12);
  if (dayFirst === monthFirst || exceeds(0)) return { pattern: dayFirst };
  return exceeds(1) ? { pattern: monthFirst } : { pattern: monthFirst, alternative: dayFirst };
}
