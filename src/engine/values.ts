// Hive's types, and how single values are parsed, printed, compared and cast.
export { decodeBase64, decodeUtf8, encodeBase64, encodeUtf8, joinBytes } from './types/bytes.ts';
export { dateOf, dayOf } from './types/calendar.ts';
export { trimTrailingSpaces } from './types/code-points.ts';
export { convertsImplicitly } from './types/coercion.ts';
export { comparatorFor } from './types/compare.ts';
export { exactOf } from './types/exact.ts';
export { decodeFile, fileDecoder } from './types/file-text.ts';
export { JavaRandom } from './types/java/random.ts';
export { type Json, JsonNumber, parsePythonJson } from './types/json.ts';
export { INTEGER_LIMITS, parseInteger } from './types/parse-number.ts';
export { parseDate, parseTimestamp } from './types/parse-time.ts';
export { nanosOf, secondsOf } from './types/moment.ts';
export { parseType } from './types/parse-type.ts';
export { fieldParserFor, parserFor } from './types/parse.ts';
export { printDouble, printFloat } from './types/print-number.ts';
export { plainPrinterFor, type Printer, printerFor } from './types/print.ts';
export {
  arrayType,
  BIGINT,
  BOOLEAN,
  DATE,
  decimalType,
  DOUBLE,
  type Field,
  type HiveType,
  INT,
  isDateOrTimestamp,
  isFloating,
  isIntegral,
  isNumeric,
  isPrimitive,
  isText,
  mapType,
  MAX_PRECISION,
  partsOf,
  type PrimitiveType,
  sameType,
  STRING,
  structType,
  TIMESTAMP,
  typeName,
} from './types/type.ts';
export type { Exact, Value } from './types/value.ts';
export { systemTimeZone, UTC, zoneIdOf } from './types/time-zone.ts';
