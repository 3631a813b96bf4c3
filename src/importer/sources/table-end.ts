import { counted } from '../../engine/errors.ts';
import { isText } from '../../engine/file-formats.ts';
import { type Findings, previewOf } from '../findings.ts';
import { readNumber } from '../values/numbers.ts';
import { shownRow } from './shown-rows.ts';
import { cellsOf, filledCells, hasGapAbove, type Row } from './source.ts';

export const MAX_FOOTER_ROWS = 8;

const TOTAL_WORD = String.raw`(?:(?:grand |sub-?)?totals?|totale|totaal|sum|summe|gesamt(?:ergebnis|summe)?|razem|celkem|toplam|итого|всего|合计|总计|合計)`;
const TOTAL = new RegExp(String.raw`^${TOTAL_WORD}(?: ?:| \(.*\))?$`, 'i');
const SUBTOTAL = new RegExp(String.raw`(?:^|\S )${TOTAL_WORD}:?$`, 'i');
const MENTIONS_TOTAL = new RegExp(String.raw`(?:^| )${TOTAL_WORD}(?:$|[ :])`, 'i');
const STATISTIC = /^(?:average|avg|mean|median|count|min|max|minimum|maximum):?$/i;
/** `(12 rows affected)`, `Source: census` or `* estimated`. */
const SIGN_OFF = /^\(?\d+ (?:rows?|records?)\b|^\p{L}[\p{L} ]*: |^[#*] /iu;

function labelOf(row: Row): string {
  return filledCells(row)[0] ?? '';
}

function isSum(cell: string, cellsAbove: readonly string[]): boolean {
  return (['.', ','] as const).some((mark) => {
    const valueOf = (text: string): number =>
      Number(readNumber(text.replace(/[\p{Sc}\s]/gu, '') || '0', mark));
    const [total, terms] = [valueOf(cell), cellsAbove.map(valueOf).filter((term) => term !== 0)];
    const sum = terms.reduce((a, b) => a + b, 0);
    return terms.length > 1 && total !== 0 && Math.abs(sum - total) <= 1e-9 * Math.abs(total);
  });
}

/** For each number in the row, whether it is the sum of its column. */
function sumsIn({ cells }: Row, above: readonly Row[]): boolean[] {
  return cells.flatMap((cell, column) => {
    const cellsAbove = (): string[] => above.map((row) => row.cells[column] ?? '');
    return /^[^\p{L}]*\d[^\p{L}]*$/u.test(cell) ? [isSum(cell, cellsAbove())] : [];
  });
}

/** By its label; or by its figures, if the label only mentions a total or is left out. */
function isTotal(row: Row, above: readonly Row[]): boolean {
  if (TOTAL.test(labelOf(row))) return true;
  const lacksLabel = row.cells[0]!.trim() === '' && above.every(({ cells }) => cells[0]!.trim() !== '');
  return (lacksLabel || MENTIONS_TOTAL.test(labelOf(row))) && sumsIn(row, above).includes(true);
}

/** Where the totals, and the remarks that stand alone below them or below an empty row, start. */
function footerStart(rows: readonly Row[]): number {
  const isRemark = (row: Row): boolean => filledCells(row).length === 1 && isText(labelOf(row));
  let start = rows.length;
  for (let at = rows.length - 1; at > 0 && at >= rows.length - MAX_FOOTER_ROWS; at--) {
    const row = rows[at]!;
    if (isRemark(row)) {
      if (hasGapAbove(rows, at) || (row.cells.length === 1 && SIGN_OFF.test(labelOf(row)))) start = at;
    } else if (at > 1 && isTotal(row, rows.slice(0, at))) start = at;
    else if (!STATISTIC.test(labelOf(row))) break;
  }
  return start;
}

/** Totals that may as well be data are kept, but not silently. */
function noteTotals(rows: readonly Row[], findings: Findings): void {
  const labelled = rows.filter((row) => SUBTOTAL.test(labelOf(row)));
  const last = rows.at(-1)!;
  const sums = rows.length > 3 && isText(labelOf(last)) ? sumsIn(last, rows.slice(0, -1)) : [];
  if (labelled.length > 0 && 2 * labelled.length <= rows.length) {
    findings.note(
      'total-rows',
      `Kept, though a sum would count them again if they are totals: ${counted(labelled.length, 'row')}, first ${shownRow(labelled[0]!, findings)}.`,
    );
  } else if (sums.length > 0 && sums.every(Boolean)) {
    findings.note(
      'total-rows',
      `The last row, ${shownRow(last, findings)}, is the sum of those above it, and is kept as data.`,
      { label: 'Leave it out', options: { skipFooter: 1 } },
    );
  }
}

/** How many rows at the end are not data. `rows` are the last ones; sums can only be told if that is all of them. */
export function countFooterRows(rows: readonly Row[], width: number, findings: Findings): number {
  const { skipFooter, format } = findings.options;
  const mayHaveTotals = width > 1 && format !== 'JSON';
  const count = Math.min(skipFooter ?? (mayHaveTotals ? rows.length - footerStart(rows) : 0), rows.length);
  const [kept, footer] = [rows.slice(0, rows.length - count), rows.slice(rows.length - count)];
  const asData = { label: 'It is data', options: { skipFooter: 0 } };
  if (footer[0] && skipFooter === undefined) {
    const [last, leftOut] = [cellsOf(kept.slice(-1)), cellsOf(footer)];
    findings.ask(
      `The end of the file, from ${shownRow(footer[0], findings)}, looks like totals or remarks, not data.`,
      [
        {
          label: 'Leave it out',
          options: { skipFooter: count },
          preview: previewOf(last, { leftOut, isAtEnd: true }),
        },
        { ...asData, preview: previewOf([...last, ...leftOut]) },
      ],
    );
  } else if (footer[0])
    findings.note(
      'footer',
      `The end of the file, from ${shownRow(footer[0], findings)}, is left out.`,
      asData,
    );
  if (mayHaveTotals && skipFooter !== 0 && kept.length > 0) noteTotals(kept, findings);
  return count;
}
