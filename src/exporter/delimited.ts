import type { Batch } from '../engine/batches.ts';
import { encodeUtf8, type Field, isDateOrTimestamp, isNumeric } from '../engine/values.ts';
import { exactPrinter, fillTemplate, looksLikeFormula, plainEncoder, printingEncoder } from './cells.ts';
import type { Exporter } from './exporter.ts';

const GUARD_NOTE =
  'Any text that starts like a formula has an apostrophe before it, so that a spreadsheet does not run it. The other formats keep it unchanged.';

/** Empty text is quoted, which tells it from NULL. Some spreadsheets split at semicolons whatever the file uses. */
const NEEDS_QUOTES = /^$|^\s|\s$|[",;\t\r\n]/;

/** Readers skip an empty line, so the row would be lost. Python and pandas write the same. */
const LONE_NULL = '""';

function quote(text: string): string {
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function quoteForSpreadsheet(text: string, onGuard?: () => void): string {
  if (!looksLikeFormula(text)) return quote(text);
  onGuard?.();
  return `"'${text.replaceAll('"', '""')}"`;
}

interface Spelling {
  readonly separator: string;
  readonly lineEnd: '\n' | '\r\n';
  readonly quote: (text: string) => string;
  /** A NULL that is its row's only field. */
  readonly loneNull?: string;
}

interface DelimitedEncoder {
  readonly header: string;
  readonly encode: (batch: Batch) => Uint8Array;
}

/** NULL is an empty field. */
export function delimitedEncoder(fields: readonly Field[], spelling: Spelling): DelimitedEncoder {
  const { separator, lineEnd, loneNull = '' } = spelling;
  const encoders = fields.map(({ type }) => {
    if (isNumeric(type) || isDateOrTimestamp(type)) return plainEncoder(type);
    const print = exactPrinter(type);
    return printingEncoder((value) => spelling.quote(print(value)));
  });
  return {
    header: fields.map(({ name }) => spelling.quote(name)).join(separator) + lineEnd,
    encode(batch) {
      const pieces = encoders.flatMap((encode, at) => [
        encode(batch.column(at)),
        at < encoders.length - 1 ? separator : lineEnd.slice(0, -1),
      ]);
      return fillTemplate(pieces, batch.length, fields.length === 1 ? loneNull : '').bytes;
    },
  };
}

export const exportPlainCsv: Exporter = async (fields, { sink }) => {
  const { header, encode } = delimitedEncoder(fields, {
    separator: ',',
    lineEnd: '\n',
    quote,
    loneNull: LONE_NULL,
  });
  await sink(encodeUtf8(header));
  return { write: (batch) => sink(encode(batch)), close: async () => {} };
};

export const exportSpreadsheetCsv: Exporter = async (fields, { sink, note }) => {
  const { header, encode } = delimitedEncoder(fields, {
    separator: ',',
    lineEnd: '\r\n',
    loneNull: LONE_NULL,
    quote: (text) => quoteForSpreadsheet(text, () => note(GUARD_NOTE)),
  });
  // The byte order mark tells Excel that the text is UTF-8.
  await sink(encodeUtf8(`\uFEFF${header}`));
  return { write: (batch) => sink(encode(batch)), close: async () => {} };
};
