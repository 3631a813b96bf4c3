import type { Batch } from '../engine/batches.ts';
import { textRowsOf } from '../engine/running.ts';
import { decodeUtf8, type Field, isNumeric, joinBytes } from '../engine/values.ts';
import { delimitedEncoder, quoteForSpreadsheet } from './delimited.ts';
import { exportJson } from './json.ts';

/** `cells` is TSV without the header. */
export type CopyFormat = 'cells' | 'tsv' | 'markdown' | 'json';

/** A spreadsheet would run it: it starts with `=`, or with a sign and goes on to a call or another program's name. */
const ACTIVE_FORMULA = /^\s*(?:[=＝]|[+\-@＋－＠].*(?:\p{L}[\d.]*\s*\(|[|!]))/su;
/** Two numbers with only a space between them are no formula, so a spreadsheet leaves such text alone. */
const PHONE_NUMBER = /^\+(?=.*[\d)] \d)[\d ().-]*\d$/;

/** One cell is pasted into a query or a form as often as into a spreadsheet, so it gets no quotes. */
function quoteAlone(text: string): string {
  // A spreadsheet starts a new cell at each tab and line break.
  return text.split(/[\t\r\n]/).some((part) => ACTIVE_FORMULA.test(part.replace(/^"/, '')))
    ? quoteForSpreadsheet(text)
    : text;
}

function quoteInRange(text: string): string {
  return PHONE_NUMBER.test(text) ? text : quoteForSpreadsheet(text);
}

function asTsv(fields: readonly Field[], batch: Batch, hasHeader: boolean, quote = quoteInRange): string {
  const { header, encode } = delimitedEncoder(fields, {
    separator: '\t',
    lineEnd: '\n',
    quote,
  });
  return ((hasHeader ? header : '') + decodeUtf8(encode(batch))).slice(0, -1);
}

/** An underscore inside a word is no emphasis, and most names have one. */
function escapeMarkdown(text: string): string {
  return text.replace(/[\\|`*[\]<&~$]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&').replace(/\r\n?|\n/g, '<br>');
}

function asMarkdown(fields: readonly Field[], batch: Batch): string {
  const lines = [
    fields.map(({ name }) => escapeMarkdown(name)),
    fields.map(({ type }) => (isNumeric(type) ? '---:' : '---')),
    ...textRowsOf(batch, fields).map((row) =>
      row.map((cell) => (cell === null ? '*NULL*' : escapeMarkdown(cell))),
    ),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

async function asJson(fields: readonly Field[], batch: Batch): Promise<string> {
  const parts: Uint8Array[] = [];
  const writer = await exportJson(fields, { sink: async (bytes) => void parts.push(bytes), note: () => {} });
  await writer.write(batch);
  await writer.close();
  return decodeUtf8(joinBytes(parts));
}

export async function clipboardText(
  fields: readonly Field[],
  batch: Batch,
  format: CopyFormat,
): Promise<string> {
  if (format === 'json') return asJson(fields, batch);
  if (format === 'cells' && fields.length === 1 && batch.length === 1)
    return asTsv(fields, batch, false, quoteAlone);
  return format === 'markdown' ? asMarkdown(fields, batch) : asTsv(fields, batch, format === 'tsv');
}
