import type { TextRow } from '../../connection/queries.ts';
import { counted } from '../../engine/errors.ts';
import type { Check, Observation } from '../formats/lab.ts';

const SHOWN_ROWS = 10;
const SHOWN_CHARACTERS = 200;

/** Sums of doubles differ in their last digits with the order of the additions. */
const SIGNIFICANT_DIGITS = 12;

export interface RowSample {
  readonly count: number;
  readonly first: readonly TextRow[];
}

export interface Difference {
  readonly problem: string;
  readonly rows?: {
    readonly columns: readonly string[];
    readonly missing: RowSample;
    readonly extra: RowSample;
  };
}

/** Nothing if what was seen will do. The names of the columns, and how a number is written, do not matter. */
export function compare({ expected, orderedBy }: Check, seen: Observation): Difference | undefined {
  const columns = expected.columns.map(({ name }) => name);
  if (seen.columns.length !== columns.length) {
    const wanted = counted(columns.length, 'column');
    return { problem: `Expected ${wanted} (${columns.join(', ')}), and found ${seen.columns.length}.` };
  }
  const keyIn =
    (positions: readonly number[]) =>
    (row: TextRow): string =>
      JSON.stringify(
        positions.map((at) => (expected.columns[at]?.isNumeric ? plainNumber(row[at]) : row[at])),
      );

  const wholeRow = keyIn([...columns.keys()]);
  const missing = sampleOf(surplus(expected.rows, seen.rows, wholeRow));
  const extra = sampleOf(surplus(seen.rows, expected.rows, wholeRow));
  if (missing.count + extra.count > 0) {
    const problem = `${counted(missing.count, 'row')} missing, ${extra.count} extra.`;
    return { problem, rows: { columns, missing, extra } };
  }

  const sortKey = keyIn(orderedBy);
  const misplaced = expected.rows.findIndex((row, index) => sortKey(row) !== sortKey(seen.rows[index]!));
  if (misplaced < 0) return undefined;
  const order = orderedBy.map((at) => columns[at]).join(', ');
  return {
    problem: `The rows are right, but row ${misplaced + 1} is out of order. Look at the order of ${order}.`,
  };
}

/** `7`, `7.00` and `6.999999999999999` are one number. Whole numbers keep all their digits. */
function plainNumber(cell: string | null | undefined): string | null | undefined {
  if (!cell?.trim() || Number.isNaN(Number(cell))) return cell;
  return (
    /^(-?[1-9]\d*)(?:\.0+)?$/.exec(cell)?.[1] ?? String(Number(Number(cell).toPrecision(SIGNIFICANT_DIGITS)))
  );
}

/** The rows that are left when each of the others has cancelled one that equals it. */
function surplus(rows: TextRow[], others: TextRow[], keyOf: (row: TextRow) => string): TextRow[] {
  const counts = new Map<string, number>();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return rows.filter((row) => {
    const key = keyOf(row);
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count <= 0;
  });
}

function sampleOf(rows: TextRow[]): RowSample {
  const first = rows
    .slice(0, SHOWN_ROWS)
    .map((row) => row.map((cell) => cell && cell.slice(0, SHOWN_CHARACTERS)));
  return { count: rows.length, first };
}
