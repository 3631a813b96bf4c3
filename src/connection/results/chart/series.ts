import { type HiveType, printerFor, type Value } from '../../../engine/values.ts';
import type { ChartSpec } from '../../results.ts';
import { Groups, largest } from '../groups.ts';
import { placerFor, placesIn } from '../numbers.ts';
import type { Rows } from '../source.ts';
import type { StoppableTask } from '../stoppable-task.ts';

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
  /** Each row's series. */
  readonly ofRow: Int8Array;
  readonly caveats: readonly string[];
}

/**
 * The values of the Colour column, in the order in which they first come. Of too many, those with the most of the
 * measure keep a colour of their own, and the rest share the last.
 */
export async function seriesOf(rows: Rows, spec: ChartSpec, task: StoppableTask): Promise<Series> {
  const ofRow = new Int8Array(rows.rowCount);
  if (spec.series === undefined) return { names: [], ofRow, caveats: [] };
  const { name, type } = rows.fields[spec.series]!;
  const measure = spec.y === undefined || spec.kind === 'scatter' ? undefined : rows.fields[spec.y]!;
  const place = measure ? placerFor(measure.type) : () => 1;
  const groups = new Groups(type);
  const ids = new Int32Array(rows.rowCount);
  const weights: number[] = [];
  for await (const piece of task.read(rows, [spec.series, spec.y ?? spec.series])) {
    const found = groups.add(piece.column(0), piece.length).subarray(0, piece.length);
    const values = placesIn(piece.column(1), piece.length, place);
    for (const [row, id] of found.entries()) weights[id] = (weights[id] ?? 0) + (Math.abs(values[row]!) || 0);
    ids.set(found, task.progress.done);
  }
  const own = largest(weights, weights.length > MOST_COLOURS ? MOST_COLOURS - 1 : MOST_COLOURS);
  const places = new Int8Array(weights.length).fill(own.length);
  for (const [at, id] of own.sort((a, b) => a - b).entries()) places[id] = at;
  for (let row = 0; row < ids.length; row++) ofRow[row] = places[ids[row]!]!;
  const label = labellerFor(type);
  const names = own.map((id) => label(groups.values[id]!));
  if (own.length === weights.length) return { names, ofRow, caveats: [] };
  return {
    names: [...names, `${figure(weights.length - own.length)} others`],
    ofRow,
    caveats: [
      `Of ${figure(weights.length)} values of ${name}, the ${own.length} with the most ${measure?.name ?? 'rows'} have their own colour, and the others are drawn as one.`,
    ],
  };
}

export function leftOut(count: number, lacking: string): string[] {
  if (count === 0) return [];
  return [
    `${figure(count)} ${count === 1 ? 'row' : 'rows'} without a value for ${lacking} ${count === 1 ? 'is' : 'are'} left out.`,
  ];
}
