import readWorkbook, { type Sheet } from 'read-excel-file/universal';
import { JsonNumber } from '../../engine/values.ts';
import { type Cell, textOf } from '../chunk.ts';
import type { Findings } from '../findings.ts';
import { refusal, shown } from '../refusal.ts';
import { codeFormatter } from './code-format.ts';
import { bytesOf, type Input } from './input.ts';
import type { Row } from './source.ts';
import { eachNumberCell, type SheetParts, sheetParts } from './workbook-parts.ts';

/** A workbook is read whole, and unpacks to about ten times its size. */
const MAX_BYTES = 50e6;
const WITHOUT_VALUE =
  /<c r="(\w+)"(?:[^>]* t="e"|(?![^>]* t="str")[^>]*><f[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>)/;
const PIECE_ROWS = 4096;
/** A spreadsheet shows 15 digits. Any more are the noise of binary fractions. */
const SHOWN_DIGITS = 15;
const DAY_ZERO = Date.UTC(1899, 11, 30);
const HOUR = 3_600_000;
/** Before this, anything but a whole day is a time of day, or a length of time as in `[h]:mm`. */
const FIRST_DATE = Date.UTC(1900, 2, 1);

/** A fraction is marked as a number, so that its point is never taken for a separator of thousands. */
function numberCell(stored: string): Cell {
  if (/^-?\d+$/.test(stored)) return stored;
  return new JsonNumber(String(Number(Number(stored).toPrecision(SHOWN_DIGITS))));
}

/** A time is stored as a fraction of a day, so it may lie a millisecond off. */
function timeText(stored: Date): string {
  const second = Math.round(stored.getTime() / 1000) * 1000;
  const time = Math.abs(second - stored.getTime()) <= 1 ? second : stored.getTime();
  const text = new Date(time).toISOString().replace(/(\.000)?Z$/, '');
  const isDuration =
    time === DAY_ZERO || (time > DAY_ZERO && time < FIRST_DATE && !text.endsWith('T00:00:00'));
  if (!isDuration) return text.replace(/T00:00:00$/, '').replace('T', ' ');
  return String(Math.floor((time - DAY_ZERO) / HOUR)).padStart(2, '0') + text.slice(text.indexOf(':'));
}

function cellOf(cell: unknown): Cell {
  if (cell instanceof Date) return timeText(cell);
  if (cell instanceof JsonNumber) return cell;
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

async function sheetsOf({ blob }: Input): Promise<Sheet<Cell>[]> {
  if (blob.size > MAX_BYTES) throw refusal('the workbook is larger than 50 MB', 'Save the sheet as CSV.');
  try {
    return await readWorkbook(await blob.arrayBuffer(), { trim: false, parseNumber: numberCell });
  } catch (error) {
    throw refusal(
      `the file is not a sound .xlsx workbook (${(error as Error).message})`,
      'Unzip an archive first, and save any other spreadsheet as .xlsx or CSV.',
    );
  }
}

/** The reader gives errors, and formulas that were never calculated, as empty cells without a word. */
function noteCellsWithoutValue({ xml }: SheetParts, findings: Findings): void {
  const found = WITHOUT_VALUE.exec(xml)?.[1];
  if (found) {
    findings.note(
      'error-cells',
      `Cells with an error such as #DIV/0!, or a formula that was never calculated, are read as NULL. The first is ${found}.`,
    );
  }
}

/** A postal code or an id is often stored as a number, and has its leading zeros only from its format. */
function restoreCodes(data: Sheet<Cell>['data'], parts: SheetParts, findings: Findings): void {
  const formatters = parts.formats.map((format) => codeFormatter(format ?? ''));
  if (!formatters.some(Boolean)) return;
  let example: string | undefined;
  eachNumberCell(parts, ({ row, column, style }) => {
    const [stored, format] = [data[row]?.[column], formatters[style]];
    if (!format || typeof stored !== 'string' || !/^\d+$/.test(stored)) return;
    const code = format(stored);
    data[row]![column] = code;
    if (code !== stored) example ??= `${stored} in ${findings.place(row + 1)} is ${shown(code)}`;
  });
  if (example)
    findings.note(
      'formatted-codes',
      `Numbers that the sheet pads with zeros are read as it shows them: ${example}.`,
    );
}

export async function* workbookRows(input: Input, findings: Findings): AsyncGenerator<Row[]> {
  findings.unit = 'row';
  const sheets = (await sheetsOf(input)).filter(({ data }) => data.length > 0);
  if (sheets.length === 0) return;
  const isTable = ({ data }: Sheet<Cell>): boolean => data.length > 1 && data[0]!.length > 1;
  const tables = sheets.filter(isTable);
  // A cover sheet or a sheet of remarks beside a single table needs no question.
  if (findings.options.part === undefined && sheets.length > 1 && tables.length === 1) {
    findings.settle({ part: tables[0]!.sheet });
    findings.note(
      'other-sheets',
      `Only the sheet ${tables[0]!.sheet} is read; the others hold a single row or column.`,
    );
  }
  const part = findings.choosePart(
    sheets.map(({ sheet }) => sheet),
    'sheet',
  );
  const { data } = sheets.find(({ sheet }) => sheet === part)!;
  const parts = sheetParts(await bytesOf(input.blob, 0, input.blob.size), part);
  noteCellsWithoutValue(parts, findings);
  restoreCodes(data, parts, findings);
  for (let start = 0; start < data.length; start += PIECE_ROWS) {
    input.watch?.signal?.throwIfAborted();
    yield data
      .slice(start, start + PIECE_ROWS)
      .map((cells) => cells.map(cellOf))
      .map((values, at) => ({ cells: values.map(textOf), values, line: start + at + 1 }));
  }
}
