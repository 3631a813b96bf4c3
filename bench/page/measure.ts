/** What Skep can be measured against, with the heading of its column. */
export const RIVAL_NAMES = {
  duckdb: 'DuckDB',
  'duckdb-threads': 'DuckDB threads',
  'one-worker': 'One worker',
};

export interface PageOptions {
  readonly against: keyof typeof RIVAL_NAMES;
  readonly workers?: number;
}

/** One line of a report. Figures are milliseconds unless the report says otherwise. */
export interface Line {
  readonly name: string;
  readonly skep: number;
  readonly rival?: number;
}

export interface Report {
  readonly title: string;
  readonly unit?: string;
  readonly lines: readonly Line[];
}

export async function timed<T>(work: () => Promise<T>) {
  const started = performance.now();
  const value = await work();
  return { value, milliseconds: performance.now() - started };
}

export function median(values: readonly number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The median of what each contender measures, the contenders taking turns. */
export async function interleaved<T>(
  contenders: readonly T[],
  runs: number,
  measure: (contender: T) => Promise<number>,
) {
  const figures = contenders.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, contender] of contenders.entries()) figures[index]!.push(await measure(contender));
  }
  const [skep, rival] = figures.map(median);
  return { skep: skep!, rival };
}

/** A file that the driver has handed to the page, as a drop would. */
export function droppedFile(table: string) {
  const file = [...document.querySelector('input')!.files!].find(({ name }) => name === `${table}.csv`);
  if (!file) throw new Error(`No file for the table ${table}`);
  return file;
}
