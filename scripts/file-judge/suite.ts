/** The outcome for one file. */
export interface Verdict {
  readonly name: string;
  /** What went wrong; absent if every value arrived. */
  readonly fault?: string;
}

/** Has files written into an empty folder, from a seed, and checks what is read from them. */
export type Suite = (folder: string, seed: number) => Promise<Verdict[]>;

type Rows = readonly (readonly unknown[])[];

/** The first place at which two tables differ, in words. */
export function difference(
  expected: Rows,
  actual: Rows,
  isSame: (expected: unknown, actual: unknown, column: number) => boolean = Object.is,
): string | undefined {
  if (expected.length !== actual.length) return `${actual.length} rows, not ${expected.length}`;
  for (const [row, cells] of expected.entries()) {
    const read = actual[row]!;
    if (cells.length !== read.length) return `row ${row + 1} has ${read.length} cells, not ${cells.length}`;
    const column = cells.findIndex((cell, at) => !isSame(cell, read[at], at));
    if (column >= 0)
      return `row ${row + 1}, column ${column + 1} is ${JSON.stringify(read[column])}, not ${JSON.stringify(cells[column])}`;
  }
  return undefined;
}
