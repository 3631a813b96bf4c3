import { dateOf } from './calendar.ts';
import { parserFor } from './parse.ts';
import { printerFor } from './print.ts';
import type { HiveType, PrimitiveType } from './type.ts';

const FIELDS = /^\s*(-?\d+)-(\d\d?)-(\d\d?)(?:[ T](\d\d?):(\d\d?):(\d\d?))?/;
/** Most texts are cleared by this alone, which allocates nothing. */
const PLAINLY_POSSIBLE =
  /^\d{4}-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|1\d|2[0-8])(?:$|[ T](?:[01]?\d|2[0-3]):[0-5]?\d:[0-5]?\d(?!\d))/;

/** Whether Hive 3.1 reads text as another time than it names: a field rolls over, or `25-03-20` is in the year 25. */
export function isImpossibleTime(text: string, type: HiveType): boolean {
  if (type.kind !== 'date' && type.kind !== 'timestamp') return false;
  const match = PLAINLY_POSSIBLE.test(text) ? null : FIELDS.exec(text);
  if (!match) return false;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = match.slice(1).map(Number);
  const daysInMonth = dateOf(year, month + 1, 1) - dateOf(year, month, 1);
  const isDate = match[1]!.length > 2 && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth;
  const overflows = type.kind === 'timestamp' && (hour > 23 || minute > 59 || second > 59);
  return (!isDate || overflows) && parserFor(type)(text) !== null;
}

/** What Hive makes of such a text, and why, as a sentence. */
export function impossibleTimeOutcome(text: string, type: HiveType): string {
  const outcome = printerFor(type)(parserFor(type as PrimitiveType)(text)!);
  const rule =
    FIELDS.exec(text)![1]!.length > 2
      ? 'rolls over a field that is out of range'
      : 'takes the first number for the whole year';
  return `Hive 3.1 ${rule}, and makes ${outcome} of it.`;
}
