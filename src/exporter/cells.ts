import { type ByteRanges, encodeTexts, NULL_END, takeRanges } from '../engine/batches.ts';
import {
  byEntry,
  createFieldEncoder,
  dialectOf,
  type FieldEncoder,
  joinLines,
  jsonPrinter,
  printAll,
} from '../engine/file-formats.ts';
import {
  encodeBase64,
  encodeUtf8,
  type HiveType,
  isPrimitive,
  type Printer,
  printerFor,
} from '../engine/values.ts';
import { partsAsText } from './columns.ts';

/** Strict JSON. BINARY is Base64, since text cannot hold every byte. */
export function exactJsonPrinter(type: HiveType): Printer {
  const conversion = partsAsText(type, ({ kind }) =>
    kind === 'binary' ? (encodeBase64 as Printer) : undefined,
  );
  if (!conversion) return jsonPrinter(type);
  const print = jsonPrinter(conversion.type);
  return (value) => print(conversion.convert(value));
}

/** Text from which a value that is not NULL can be had again. */
export function exactPrinter(type: HiveType): Printer {
  if (type.kind === 'binary') return encodeBase64 as Printer;
  return isPrimitive(type) ? printerFor(type) : exactJsonPrinter(type);
}

/** Numbers, dates and times as Hive prints them, straight to bytes. */
export function plainEncoder(type: HiveType): FieldEncoder {
  return createFieldEncoder(type, dialectOf(new Map()));
}

/** An encoder that prints each value, and each entry of a dictionary only once. */
export function printingEncoder(print: Printer): FieldEncoder {
  return byEntry((values) => printAll(values, print));
}

/** A line for each row, made of fixed texts and columns. Its `bytes` are all the lines, each with a line feed. */
export function fillTemplate(
  pieces: readonly (string | ByteRanges)[],
  length: number,
  nullText = '',
): ByteRanges {
  const sameForAll = new Uint8Array(length);
  const columns = pieces.map((piece) =>
    typeof piece === 'string' ? takeRanges(encodeTexts([piece]), sameForAll) : piece,
  );
  return joinLines(columns, new Uint8Array(), encodeUtf8(nullText));
}

/** Puts fixed texts around each value. A NULL stays one. */
export function surround(before: string, values: ByteRanges, after: string): ByteRanges {
  const surrounded = fillTemplate([before, values, after], values.length);
  for (let row = 0; row < values.length; row++) {
    if (values.ends[row]! < values.starts[row]!) surrounded.ends[row] = NULL_END;
  }
  return surrounded;
}

/** Text that a spreadsheet would run. A negative number is not such text. */
export function looksLikeFormula(text: string): boolean {
  return /^(?!-\d+(?:\.\d+)?(?:E-?\d+)?$)(?:\s*[=+\-@＝＋－＠]|[\t\r])/.test(text);
}
