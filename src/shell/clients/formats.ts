import type { TextRow } from '../../connection/queries.ts';
import type { Field } from '../../engine/types/type.ts';
import type { Display } from './display.ts';
import { tablePrinter } from './table-format.ts';

/** Turns a result into text, a page of rows at a time. */
export interface RowPrinter<Row = TextRow> {
  page(rows: readonly Row[]): string;
  end(): string;
}

export type Cells = readonly string[];

interface PrinterOptions {
  /** Java's `-Ddisable.quoting.for.sv=false`. */
  readonly quotes?: boolean;
  readonly onSurprise: (message: string) => void;
}

const UNQUOTED =
  'Some values hold the separator or a line break. Beeline does not quote them: it puts NUL characters around them, and drops the line breaks. For quotes, first run export HADOOP_CLIENT_OPTS=-Ddisable.quoting.for.sv=false';

export function rowPrinter(columns: readonly Field[], display: Display, options: PrinterOptions): RowPrinter {
  const names = columns.map(({ name }) => name);
  const printer = cellPrinter(names, display, options);
  const nullText = display.nullemptystring ? '' : 'NULL';
  // JDBC's timestamps always have a fraction.
  const needsFraction = columns.map(
    ({ type }) => type.kind === 'timestamp' && display.outputformat !== 'plain',
  );
  const cellsOf = (row: TextRow): Cells =>
    row.map((cell, column) =>
      cell === null ? nullText : needsFraction[column] && !cell.includes('.') ? `${cell}.0` : cell,
    );
  return { page: (rows) => printer.page(rows.map(cellsOf)), end: () => printer.end() };
}

function cellPrinter(names: Cells, display: Display, options: PrinterOptions): RowPrinter<Cells> {
  const header = display.showheader ? names : undefined;
  switch (display.outputformat) {
    case 'table':
      return tablePrinter(names, display);
    case 'vertical':
      return linePrinter(undefined, verticalLines(names));
    case 'plain':
      return linePrinter(header, (cells) => cells.join('\t'));
    case 'csv2':
      return separatedPrinter(header, ',', options);
    case 'tsv2':
      return separatedPrinter(header, '\t', options);
    case 'dsv':
      return separatedPrinter(header, display.delimiterfordsv, options);
    case 'csv':
      return linePrinter(header, (cells) => `'${cells.join("','")}'`);
    case 'tsv':
      return linePrinter(header, (cells) => `'${cells.join("'\t'")}'`);
  }
}

function linePrinter(header: Cells | undefined, line: (cells: Cells) => string): RowPrinter<Cells> {
  let opening = header ? `${line(header)}\n` : '';
  return {
    page(rows) {
      const text = opening + rows.map((cells) => `${line(cells)}\n`).join('');
      opening = '';
      return text;
    },
    end: () => opening,
  };
}

function verticalLines(names: Cells): (cells: Cells) => string {
  const width = Math.max(...names.map(({ length }) => length)) + 2;
  return (cells) => cells.map((cell, column) => `${names[column]!.padEnd(width)}${cell}\n`).join('');
}

/** Beeline turns quoting off by making NUL the quote, and its line break is the empty text. */
function separatedPrinter(
  header: Cells | undefined,
  separator: string,
  { quotes, onSurprise }: PrinterOptions,
): RowPrinter<Cells> {
  const quote = quotes ? '"' : '\0';
  const special = new RegExp(`[\\r\\n${quote}\\u{${separator.charCodeAt(0).toString(16)}}]`, 'u');
  let hasQuoted = false;
  const encode = (cell: string): string => {
    if (!special.test(cell)) return cell;
    hasQuoted = true;
    return quote + cell.replaceAll(quote, quote + quote).replace(/[\r\n]/g, '') + quote;
  };
  const printer = linePrinter(header, (cells) => cells.map(encode).join(separator));
  return {
    ...printer,
    end() {
      if (hasQuoted && !quotes) onSurprise(UNQUOTED);
      return printer.end();
    },
  };
}
