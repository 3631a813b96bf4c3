import { isImpossibleTime } from '../../types/impossible-time.ts';
import { timeParserFor } from '../../types/java/read-time.ts';
import { momentOfMillis } from '../../types/moment.ts';
import { fieldParserFor, type Parser } from '../../types/parse.ts';
import type { PrimitiveType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { serdeError } from '../row-codec.ts';
import type { Dialect } from './dialect.ts';

/** Years of two digits run from 1950 to 2049. Hive goes by today's date, but a file must always read the same. */
const REFERENCE_YEAR = 2030;

function millisParser(format: string): (text: string) => number | null {
  if (format.toLowerCase() === 'millis')
    return (text) => (/^-?\d{1,15}(\.\d+)?$/.test(text) ? Math.trunc(Number(text)) : null);
  const parse = timeParserFor(format, { thisYear: REFERENCE_YEAR, asJoda: true });
  if (parse) return parse;
  throw serdeError(
    `Illegal pattern: ${format}`,
    "timestamp.formats takes patterns such as MM/dd/yyyy HH:mm or yyyy-MM-dd'T'HH:mm, with commas between them.",
  );
}

/** A type's parser, with the further spellings that a table allows. */
export function dialectParser(type: PrimitiveType, { extendedBooleans, timestampFormats }: Dialect): Parser {
  const parse = fieldParserFor(type);
  if (type.kind === 'boolean' && extendedBooleans) {
    return (text) => (/^[tf01]$/i.test(text) ? /[t1]/i.test(text) : parse(text));
  }
  if (type.kind !== 'timestamp' || timestampFormats.length === 0) return parse;
  const parsers = timestampFormats.map(millisParser);
  return (text) => {
    for (const parseMillis of parsers) {
      const millis = parseMillis(text);
      if (millis !== null) return momentOfMillis(millis);
    }
    return parse(text);
  };
}

/** Whether the text is no real time, and no pattern of the table's has made sense of it. */
export function isMisreadTime(text: string, value: Value, type: PrimitiveType): boolean {
  return value !== null && isImpossibleTime(text, type) && value === fieldParserFor(type)(text);
}
