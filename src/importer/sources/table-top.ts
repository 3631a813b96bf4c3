/** Where a table starts, and what its columns are called. A row is left out only where the file proves it is no data. */

import { isText, isValue, MAX_SUBHEADERS, sniffHeader, valueColumns } from '../../engine/file-formats.ts';
import { type Findings, previewOf } from '../findings.ts';
import { NO_DELIMITER } from './dialect.ts';
import { shownRow } from './shown-rows.ts';
import { cellsOf, filledCells, hasGapAbove, type Row } from './source.ts';

interface TableTop {
  /** Absent if the table has no header. */
  readonly headings?: readonly string[];
  /** The position of the first row of data. */
  readonly start: number;
}

const MAX_TITLE_ROWS = 30;

function roleOf(rows: readonly Row[], at: number): ReturnType<typeof sniffHeader> {
  return sniffHeader(rows[at]!.cells, cellsOf(rows.slice(at + 1)));
}

function isSetApart(rows: readonly Row[], at: number): boolean {
  return hasGapAbove(rows, at) && !(at + 1 < rows.length && hasGapAbove(rows, at + 1));
}

function isComment({ cells }: Row): boolean {
  return /^#+(\s|$)/.test(cells[0]!) && cells[0] !== '#';
}

/** The first row after titles, comments, and details such as `By, Ann`. */
function firstTableRow(rows: readonly Row[]): number {
  const widths = rows.map((row) => filledCells(row).length);
  const isWide = widths.some((width) => width > 1);
  // `,score` is the header of row labels and one column.
  const isLone = ({ cells }: Row, at: number): boolean =>
    isWide && widths[at] === 1 && !(cells.length === 2 && cells[1] !== '');
  const afterTitles = rows.findIndex((row, at) => !isLone(row, at) && !isComment(row));
  const afterDetails = rows.slice(0, MAX_TITLE_ROWS).findLastIndex((_, at) => {
    const widest = Math.max(...widths.slice(0, at));
    if (at <= afterTitles || widths[at]! < 2 || widest > Math.max(2, widths[at]! / 2)) return false;
    const [isWider, isApart, role] = [widest < widths[at]!, isSetApart(rows, at), roleOf(rows, at)];
    return role === 'header' ? isApart || (isWider && rows[0]!.cells[0] !== '') : !role && isWider && isApart;
  });
  const afterHashes = rows.findIndex(({ cells }) => !cells[0]!.startsWith('#'));
  const isBelowHashes = afterHashes > 0 && roleOf(rows, afterHashes) === 'header';
  const at = Math.max(afterTitles, afterDetails, isBelowHashes ? afterHashes : 0);
  if (at === 0 || roleOf(rows, at) === 'header') return at;
  // NumPy and others write their header as a comment.
  const isAsWide = ({ cells }: Row): boolean => cells.length === rows[at]!.cells.length;
  if (isComment(rows[at - 1]!) && widths[at - 1] === widths[at] && roleOf(rows, at - 1) === 'header')
    return at - 1;
  // Right above data, a lone cell with all its delimiters is a row whose other values are missing.
  const isData = (row: Row): boolean => isAsWide(row) && !isComment(row);
  return roleOf(rows, at) === 'data' && !hasGapAbove(rows, at) && rows.slice(0, at).every(isData) ? 0 : at;
}

/** Whether the table surely starts at row `at`: a header there proves so, unless a row above could be the header. */
function isProvenStart(rows: readonly Row[], at: number, findings: Findings): boolean {
  const [first, above, role] = [rows[at]!, rows.slice(0, at), roleOf(rows, at)];
  const isApart = isSetApart(rows, at);
  const isAside = (row: Row): boolean => {
    const width = filledCells(row).length;
    const isNarrow = width === 1 || isApart || row.cells.length < first.cells.length;
    return isComment(row) || (isNarrow && width < filledCells(first).length);
  };
  // Where nothing tells whether the row is a header, the user says so, or is asked.
  const isHeader = role === 'header' || (!role && isApart && findings.options.header !== false);
  // Above data, text that is set apart is a title if it could not be a row: it has no delimiter, or the wrong kind.
  const isTitle = ({ cells: [text, ...more] }: Row): boolean =>
    isText(text) && more.join('') === '' && (more.length === 0 || isValue(first.cells[0]));
  return above.every(isAside) && (isHeader || (isApart && role === 'data' && above.every(isTitle)));
}

function reportTitles(rows: readonly Row[], at: number, findings: Findings): void {
  const [top, first] = [rows[0]!, rows[at]!];
  const keep = { label: 'Keep it', options: { skipRows: 0 } };
  if (isProvenStart(rows, at, findings)) {
    const message = `The table starts at ${findings.place(first.line)}. What is above it, from ${shownRow(top, findings)}, is left out.`;
    return findings.note('title-rows', message, keep);
  }
  const [leftOut, { delimiter }] = [cellsOf(rows.slice(0, at)), findings.options];
  const asOneColumn = {
    label: 'Each line is one value',
    options: { delimiter: NO_DELIMITER },
    preview: previewOf(rows.map(({ cells }) => [cells.join(delimiter)])),
  };
  findings.askFirst(
    `What stands above ${findings.place(first.line)}, from ${shownRow(top, findings)}, could be a title or a part of the table.`,
    [
      {
        label: 'Leave it out',
        options: { skipRows: first.line - 1 },
        preview: previewOf(cellsOf(rows.slice(at)), { leftOut }),
      },
      { ...keep, preview: previewOf(cellsOf(rows)) },
      ...(delimiter && top.cells.length < first.cells.length && top.cells.length === 1 ? [asOneColumn] : []),
    ],
  );
}

function hasHeader(rows: readonly Row[], findings: Findings): boolean {
  const role = roleOf(rows, 0);
  if (role) return role === 'header';
  const [headings, ...below] = cellsOf(rows);
  findings.ask(`The first row, ${shownRow(rows[0]!, findings)}, could be names or data.`, [
    { label: 'It is the header', options: { header: true }, preview: previewOf(below, { headings }) },
    { label: 'It is data', options: { header: false }, preview: previewOf(cellsOf(rows)) },
  ]);
  return true;
}

/** Units, or the lower half of a header: text, or nothing but dashes, where the rows below have values. */
function isSubheader(rows: readonly Row[], at: number): boolean {
  const { cells = [] } = rows[at] ?? {};
  const overValues = valueColumns(cellsOf(rows.slice(at + 1)), cells.length).map((column) =>
    cells[column]!.trim(),
  );
  if (overValues.some((cell) => /^-+$/.test(cell)) && !/[\p{L}\p{N}]/u.test(cells.join(''))) return true;
  const texts = overValues.filter(isText);
  // In `Ann,SW1A 1AA` over numbers, the text is a code among codes.
  const isCode = texts.length === 1 && /^(?=.*\d)[\w -]+$/.test(texts[0]!) && !cells.includes('');
  return texts.length > overValues.filter(isValue).length && !(isCode && overValues.length < cells.length);
}

/** `rows` start with the header. A survey's export has the wording of its questions below that, and then their ids. */
function readHeader(rows: readonly Row[], findings: Findings): Required<TableTop> {
  let extra = 0;
  while (extra < MAX_SUBHEADERS && isSubheader(rows, extra + 1)) extra++;
  const topFor = (secondRow: string): Required<TableTop> => {
    const headings = rows[0]!.cells.map((cell, column) => {
      const [upper, lower = ''] = [cell.trim(), rows[1]?.cells[column]?.trim()];
      if (secondRow === 'join') return upper === lower ? upper : `${upper} ${lower}`.trim();
      return (secondRow === 'names' && lower) || upper;
    });
    return { headings, start: secondRow === 'data' ? 1 : 1 + Math.max(extra, 1) };
  };
  const { secondRow } = findings.options;
  if (secondRow === 'skip' && rows[1])
    findings.note('second-row', `Below the header, ${shownRow(rows[1], findings)} is left out.`);
  if (secondRow !== undefined || extra === 0) return topFor(secondRow ?? 'data');
  const labels = [
    ['skip', 'Leave it out'],
    ['names', 'Use it as the header'],
    ['join', 'Add it to the names'],
    ['data', 'It is data'],
  ] as const;
  findings.ask(
    `Below the header, ${shownRow(rows[1]!, findings)} ${extra > 1 ? `and ${extra - 1} more look` : 'looks'} like units or more names, not data.`,
    labels.map(([answer, label]) => {
      const { headings, start } = topFor(answer);
      return {
        label,
        options: { secondRow: answer },
        preview: previewOf(cellsOf(rows.slice(start)), { headings }),
      };
    }),
  );
  return topFor('skip');
}

/** `top` holds the first rows that are not blank. */
export function findTableTop(top: readonly Row[], findings: Findings): TableTop {
  const { options } = findings;
  const at = options.skipRows === undefined && options.format !== 'JSON' ? firstTableRow(top) : 0;
  if (at > 0) reportTitles(top, at, findings);
  const rows = top.slice(at);
  const { header = hasHeader(rows, findings) } = options;
  findings.settle({ header, skipRows: options.skipRows ?? rows[0]!.line - 1 });
  // The spaces are the layout's, as in `a, b, c`.
  const isSpacedOut = ({ cells }: Row): boolean =>
    !!cells[1] && cells.slice(1).every((cell) => /^( |$)/.test(cell));
  if (options.format === 'CSV' && rows.slice(0, header ? 1 : undefined).every(isSpacedOut))
    findings.settle({ trim: true });
  if (!header) return { start: at };
  const { headings, start } = readHeader(rows, findings);
  return { headings, start: at + start };
}
