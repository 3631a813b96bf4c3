import { decodeBase64, encodeUtf8 } from './bytes.ts';
import { dateOfMoment } from './calendar.ts';
import { sliceCodePoints, trimTrailingSpaces } from './code-points.ts';
import { instantParserFor } from './instant.ts';
import { INTEGER_LIMITS, parseDecimal, parseDouble, parseInteger } from './parse-number.ts';
import {
  parseDate,
  parseDayTimeInterval,
  parseLooseTimestamp,
  parseTimestamp,
  parseYearMonthInterval,
} from './parse-time.ts';
import type { PrimitiveType } from './type.ts';
import type { Value } from './value.ts';

/** Gives NULL for text that does not fit. */
export type Parser = (text: string) => Value;

function cutTo(text: string, length: number): string {
  return text.length > length ? sliceCodePoints(text, 0, length) : text;
}

/** Reads a field of a text file as LazySimpleSerDe does. */
export function fieldParserFor(type: PrimitiveType): Parser {
  switch (type.kind) {
    case 'void':
      return () => null;
    case 'boolean':
      return (text) => (/^true$/i.test(text) ? true : /^false$/i.test(text) ? false : null);
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint': {
      const limit = INTEGER_LIMITS[type.kind];
      return (text) => parseInteger(text, limit);
    }
    case 'float':
      return (text) => {
        const value = parseDouble(text);
        return value === null ? null : Math.fround(value);
      };
    case 'double':
      return parseDouble;
    case 'decimal':
      return (text) => (text === text.trim() ? parseDecimal(text, type) : null);
    case 'string':
      return (text) => text;
    case 'varchar':
      return (text) => cutTo(text, type.length);
    case 'char':
      return (text) => trimTrailingSpaces(cutTo(text, type.length));
    case 'binary':
      // Hive writes BINARY as Base64, and takes what cannot be Base64 as it stands.
      return (text) => {
        const decoded = /^[\w+/=\s-]*$/.test(text) ? decodeBase64(text) : undefined;
        return decoded?.length ? decoded : encodeUtf8(text);
      };
    case 'date':
      return (text) => (text.length < 8 ? null : parseDate(text));
    case 'timestamp':
      return (text) => parseTimestamp(text) ?? (text.trim().length === 10 ? parseLooseTimestamp(text) : null);
    case 'timestamplocaltz':
      return instantParserFor(type);
    case 'interval_year_month':
      return parseYearMonthInterval;
    case 'interval_day_time':
      return parseDayTimeInterval;
  }
}

/** Reads text as CAST does, which forgives more than a SerDe. */
export function parserFor(type: PrimitiveType): Parser {
  switch (type.kind) {
    case 'boolean':
      return (text) => !/^(?:false|off|no|0|)$/i.test(text);
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint': {
      const limit = INTEGER_LIMITS[type.kind];
      return (text) => parseInteger(text, limit) ?? parseInteger(text.trim(), limit);
    }
    case 'decimal':
      return (text) => parseDecimal(text, type);
    case 'binary':
      return encodeUtf8;
    case 'date':
      return (text) => {
        const date = parseDate(text);
        if (date !== null) return date;
        const moment = parseLooseTimestamp(text);
        return moment === null ? null : dateOfMoment(moment);
      };
    case 'timestamp':
      return parseLooseTimestamp;
    case 'void':
    case 'float':
    case 'double':
    case 'string':
    case 'varchar':
    case 'char':
    case 'timestamplocaltz':
    case 'interval_year_month':
    case 'interval_day_time':
      return fieldParserFor(type);
  }
}
