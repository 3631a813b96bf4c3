import { type Batch, type ByteRanges, numericVector, valueAt } from '../../engine/batches.ts';
import { type FieldEncoder, type FileWriter, writeExact } from '../../engine/file-formats.ts';
import { textRowsOf } from '../../engine/running.ts';
import { encodeUtf8, type Field } from '../../engine/values.ts';
import { exactPrinter, fillTemplate } from '../cells.ts';
import type { Exporter, ExportTarget } from '../exporter.ts';
import { Archive, type Member, tooLargeForExcel } from './archive.ts';
import { cellEncoder, textCell } from './cells.ts';
import { packageParts, SHEET_END, sheetPath, sheetStart, STYLE } from './parts.ts';

/** Excel's own limits. */
const MAX_ROWS = 1_048_576;
const MAX_COLUMNS = 16_384;
const MAX_CHARACTERS = 32_767;

const ROWS_MEASURED = 100;
const WIDTHS = { least: 12, most: 60 };

/** A to Z, then AA. */
function lettersOf(column: number): string {
  return (
    (column < 26 ? '' : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}

function widthsFor(fields: readonly Field[], first?: Batch): number[] {
  const rows = first ? textRowsOf(first.slice(0, ROWS_MEASURED), fields) : [];
  return fields.map(({ name }, at) => {
    const longest = Math.max(name.length, ...rows.map((row) => row[at]?.length ?? 0));
    return Math.min(Math.max(longest + 2, WIDTHS.least), WIDTHS.most);
  });
}

/** Rows that do not fit on one sheet go on to the next, under the same header. */
class WorkbookWriter implements FileWriter {
  readonly #fields: readonly Field[];
  readonly #encoders: readonly FieldEncoder[];
  readonly #archive: Archive;
  readonly #note: ExportTarget['note'];
  #sheet?: Member;
  #sheetCount = 0;
  #sheetRows = 0;
  #rowsWritten = 0;

  constructor(fields: readonly Field[], { sink, note }: ExportTarget) {
    this.#fields = fields;
    this.#note = note;
    this.#archive = new Archive(sink);
    this.#encoders = fields.map(({ name, type }) => {
      const message = `Values of ${name} that Excel would change are stored as text.`;
      return cellEncoder(type, () => note(message));
    });
  }

  async write(batch: Batch): Promise<void> {
    for (let start = 0; start < batch.length; ) {
      if (!this.#sheet || this.#sheetRows === MAX_ROWS) await this.#startSheet(batch);
      const part = batch.slice(start, start + MAX_ROWS - this.#sheetRows);
      await this.#sheet!.write(this.#encode(part));
      this.#sheetRows += part.length;
      this.#rowsWritten += part.length;
      start += part.length;
    }
  }

  async close(): Promise<void> {
    if (!this.#sheet) await this.#startSheet();
    await this.#endSheet();
    if (this.#sheetCount > 1)
      this.#note(`The rows fill ${this.#sheetCount} sheets, since one holds only 1,048,576.`);
    for (const [path, xml] of packageParts(this.#sheetCount)) {
      const member = this.#archive.add(path);
      await member.write(encodeUtf8(xml));
      await member.close();
    }
    await this.#archive.close();
  }

  abandon(): void {
    this.#sheet?.abandon();
  }

  async #startSheet(first?: Batch): Promise<void> {
    await this.#endSheet();
    this.#sheet = this.#archive.add(`xl/${sheetPath(++this.#sheetCount)}`);
    this.#sheetRows = 1;
    const header = this.#fields.map(
      ({ name }, at) => `<c r="${lettersOf(at)}1${textCell(name, STYLE.header)}`,
    );
    await this.#sheet.write(
      encodeUtf8(`${sheetStart(widthsFor(this.#fields, first))}<row r="1">${header.join('')}</row>`),
    );
  }

  async #endSheet(): Promise<void> {
    await this.#sheet?.write(encodeUtf8(SHEET_END));
    await this.#sheet?.close();
  }

  #encode(batch: Batch): Uint8Array {
    const first = this.#sheetRows + 1;
    const numbers = writeExact(numericVector(new Int32Array(batch.length).map((_, row) => first + row)), 0);
    const cells = this.#encoders.flatMap((encode, at) => {
      const rests = encode(batch.column(at));
      this.#checkLengths(batch, at, rests);
      return [`${at === 0 ? '">' : ''}<c r="${lettersOf(at)}`, numbers, rests];
    });
    return fillTemplate(['<row r="', numbers, ...cells, '</row>'], batch.length, '"/>').bytes;
  }

  #checkLengths(batch: Batch, column: number, { starts, ends }: ByteRanges): void {
    const { name, type } = this.#fields[column]!;
    for (let row = 0; row < batch.length; row++) {
      if (ends[row]! - starts[row]! <= MAX_CHARACTERS) continue;
      const { length } = exactPrinter(type)(valueAt(batch.column(column), row));
      if (length <= MAX_CHARACTERS) continue;
      throw tooLargeForExcel(
        `Row ${this.#rowsWritten + row + 1} of ${name} has ${length} characters, and a cell in Excel holds ${MAX_CHARACTERS}`,
      );
    }
  }
}

export const exportXlsx: Exporter = async (fields, target) => {
  if (fields.length > MAX_COLUMNS)
    throw tooLargeForExcel(
      `The result has ${fields.length} columns, and a sheet in Excel holds ${MAX_COLUMNS}`,
    );
  return new WorkbookWriter(fields, target);
};
