import type { Json } from '../../types/json.ts';
import { addMoments, momentOf, momentOfMillis, momentOfNanos } from '../../types/moment.ts';
import { parseTimestamp } from '../../types/parse-time.ts';
import type { Moment } from '../../types/value.ts';
import type { FileLayout } from '../format.ts';
import type { Flavour, JsonObject } from './flavour.ts';
import { MalformedJson, parseOpenxRow } from './openx-parser.ts';

const ISO_TIMESTAMP = /^(\S+)[T ](\d+:\d+:\d+(?:\.\d+)?) ?(?:Z|([+-])(\d\d):?(\d\d)?)?$/;
const EPOCH_TIME = /^(-?)(\d{1,15})(?:\.(\d+))?$/;
/** A whole number of this many digits counts milliseconds, and a shorter one seconds. */
const MILLIS_DIGITS = 13;

/** A time with a zone becomes UTC, the zone of a table's server. */
function parseOpenxTimestamp(text: string): Moment | null {
  const [, minus, whole, fraction] = EPOCH_TIME.exec(text) ?? [];
  if (whole !== undefined) {
    if (whole.length >= MILLIS_DIGITS) return fraction === undefined ? momentOfMillis(Number(text)) : null;
    return momentOfNanos(BigInt(minus + whole + (fraction ?? '').padEnd(9, '0').slice(0, 9)));
  }
  const [, date, time, sign, hours = 0, minutes = 0] = ISO_TIMESTAMP.exec(text) ?? [];
  const local = date === undefined ? null : parseTimestamp(`${date} ${time!}`);
  const offset = (Number(hours) * 60 + Number(minutes)) * 60;
  return local === null ? null : addMoments(local, momentOf(sign === '+' ? -offset : offset, 0));
}

function withoutDots(object: JsonObject): JsonObject {
  return new Map(Array.from(object, ([key, json]) => [key.replaceAll('.', '_'), json]));
}

/** `org.openx.data.jsonserde.JsonSerDe`, as its README describes it. */
export function openxFlavour({ properties }: FileLayout): Flavour {
  const flag = (key: string): string | undefined => properties.get(key)?.toLowerCase();
  const ignoresCase = flag('case.insensitive') !== 'false';
  const hasDots = flag('dots.in.keys') === 'true';
  const byLowerCase = new Map(Array.from(properties, ([key, value]) => [key.toLowerCase(), value]));
  const keyOf = (field: string): string => byLowerCase.get(`mapping.${field.toLowerCase()}`) ?? field;
  return {
    parseRow(line) {
      try {
        return parseOpenxRow(line, ignoresCase);
      } catch (error) {
        if (!(error instanceof MalformedJson)) throw error;
        return `Row is not a valid JSON Object - JSONException: ${error.message}`;
      }
    },
    forgives: (line) => flag('ignore.malformed.json') === 'true' || line.trim() === '',
    memberFinder(fields) {
      const keys = fields.map(({ name }) => (ignoresCase ? keyOf(name).toLowerCase() : keyOf(name)));
      return (record) => {
        if (!(record instanceof Map)) return keys.map((_, at) => (record as readonly Json[])[at]);
        const dotless = hasDots ? withoutDots(record) : undefined;
        return keys.map((key) => record.get(key) ?? dotless?.get(key));
      };
    },
    keyOf,
    coerces: true,
    parseTimestamp: parseOpenxTimestamp,
  };
}
