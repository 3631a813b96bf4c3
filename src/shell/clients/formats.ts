import type { TextRow } from '../../connection/queries.ts';
import type { Field } from '../../engine/values.ts';
import type { Display } from './display.ts';
import type { Cells, RowPrinter } from './row-printer.ts';
import { tablePrinter } from './table-format.ts';

interface PrinterOptions {
  /** Java's `-Ddisable.quoting.for.sv=true`. */
  readonly disablesQuoting?: boolean;
  readonly onSurprise: (message: string) => void;
}

const UNQUOTED =
  'Some values hold the separator or a line break, and -Ddisable.quoting.for.sv=true leaves them unquoted, so a program will misread this output.';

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

/** Quotes as RFC 4180 does. Apache Beeline's default, NULs for quotes and no line breaks, loses data. */
function separatedPrinter(
  header: Cells | undefined,
  separator: string,
  { disablesQuoting, onSurprise }: PrinterOptions,
): RowPrinter<Cells> {
  const breaksRow = (cell: string): boolean => cell.includes(separator) || /[\r\n]/.test(cell);
  const quoted = (cell: string): string =>
    breaksRow(cell) || cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell;
  // Readers skip a blank line, so a row of one empty value is quoted too.
  if (!disablesQuoting) return linePrinter(header, (cells) => cells.map(quoted).join(separator) || '""');

  let isAmbiguous = false;
  const printer = linePrinter(header, (cells) => {
    isAmbiguous ||= cells.some(breaksRow);
    return cells.join(separator);
  });
  return {
    ...printer,
    end() {
      if (isAmbiguous) onSurprise(UNQUOTED);
      return printer.end();
    },
  };
}
