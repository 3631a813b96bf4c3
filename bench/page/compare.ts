import type { Answer, Rows } from './engine.ts';

/** Larger answers are compared on their count and on this many rows at each of three places. */
const WHOLE_ROWS = 200_000;
const SAMPLE_ROWS = 5000;

/** Hive keeps six decimal places in an average or a quotient, where DuckDB gives a double. */
function sameCell(a: string | null, b: string | null) {
  if (a === b || a === null || b === null) return a === b;
  if (/^\d+ \d+$/.test(`${a} ${b}`)) return false;
  return Math.abs(Number(a) - Number(b)) <= Math.max(1e-6, 1e-9 * Math.abs(Number(a)));
}

function sortRows(rows: Rows) {
  const keyed = rows.map((row) => ({ row, key: row.map((cell) => Number(cell) || cell).join('\t') }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ row }) => row);
}

/** The first difference between two answers, if they have one. */
export async function difference(ours: Answer, theirs: Answer, unordered = false) {
  const count = ours.rowCount;
  if (count !== theirs.rowCount) return `${count} rows against ${theirs.rowCount}`;
  const stretches =
    unordered || count <= WHOLE_ROWS
      ? [[0, count]]
      : [0, count >> 1, count - SAMPLE_ROWS].map((at) => [at, at + SAMPLE_ROWS]);
  for (const [start, end] of stretches) {
    const both = await Promise.all([ours, theirs].map((answer) => answer.rows(start!, end!)));
    const [a, b] = unordered ? both.map(sortRows) : both;
    const at = a!.findIndex(
      (row, index) => !row.every((cell, column) => sameCell(cell, b![index]![column]!)),
    );
    if (at >= 0) return `row ${start! + at}: ${JSON.stringify(a![at])} against ${JSON.stringify(b![at])}`;
  }
  return undefined;
}
