import { type HiveType, printerFor, type Value } from '../../../engine/values.ts';
import { Groups, largest } from '../groups.ts';
import type { Rows } from '../source.ts';
import type { Work } from '../work.ts';

/** More colours than this cannot be told apart. */
export const MOST_COLOURS = 8;

export const figure = (count: number): string => count.toLocaleString('en-US');

/** NULL, the text "NULL" and empty text all get labels of their own. */
export function labellerFor(type: HiveType): (value: Value) => string {
  const print = printerFor(type);
  return (value) => {
    const text = value === null ? undefined : print(value);
    return text === '' || text === 'NULL' ? `"${text}"` : (text ?? 'NULL');
  };
}

export interface Series {
  /** Empty if all rows are of one series. */
  readonly names: readonly string[];
  /** Each row's series, or -1 if its series is not drawn. */
  readonly ofRow: Int8Array;
  readonly caveats: readonly string[];
}

/** The commonest values of a column, in the order in which they first come. */
export async function seriesOf(rows: Rows, column: number | undefined, work: Work): Promise<Series> {
  const ofRow = new Int8Array(rows.rowCount);
  if (column === undefined) return { names: [], ofRow, caveats: [] };
  const { name, type } = rows.fields[column]!;
  const groups = new Groups(type);
  const ids = new Int32Array(rows.rowCount);
  for await (const piece of work.read(rows, [column]))
    ids.set(groups.add(piece.column(0), piece.length).subarray(0, piece.length), work.progress.done);
  const drawn = largest(groups.counts, MOST_COLOURS).sort((a, b) => a - b);
  const places = new Int8Array(groups.values.length).fill(-1);
  for (const [place, id] of drawn.entries()) places[id] = place;
  for (let row = 0; row < ids.length; row++) ofRow[row] = places[ids[row]!]!;
  const label = labellerFor(type);
  return {
    names: drawn.map((id) => label(groups.values[id]!)),
    ofRow,
    caveats:
      places.length > drawn.length
        ? [`Only the ${drawn.length} commonest of ${figure(places.length)} values of ${name} are drawn.`]
        : [],
  };
}

export function leftOut(count: number, lacking: string): string[] {
  if (count === 0) return [];
  return [
    `${figure(count)} ${count === 1 ? 'row' : 'rows'} without a value for ${lacking} ${count === 1 ? 'is' : 'are'} left out.`,
  ];
}
