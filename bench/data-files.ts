import { appendFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Takes a row of the named table. */
export type RowSink = (table: string, cells: readonly (string | number)[]) => void;

/** A missing value, as both engines are told to read it. */
export const NULL = '\\N';

export const timestampText = (milliseconds: number) =>
  new Date(milliseconds).toISOString().slice(0, 19).replace('T', ' ');

const LINES_PER_WRITE = 20_000;

export const BENCH_FOLDER = join(tmpdir(), 'skep-bench');

/** The paths of a data set's files, one `TABLE.csv` for each table. They are generated once and then kept. */
export function dataFiles(name: string, delimiter: string, generate: (write: RowSink) => void) {
  const folder = join(BENCH_FOLDER, name);
  if (!existsSync(folder)) {
    const draft = `${folder}.draft`;
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft, { recursive: true });
    const pending = new Map<string, string[]>();
    const flush = (table: string) =>
      appendFileSync(join(draft, `${table}.csv`), pending.get(table)!.splice(0).join(''));
    generate((table, cells) => {
      if (!pending.has(table)) pending.set(table, []);
      if (pending.get(table)!.push(`${cells.join(delimiter)}\n`) === LINES_PER_WRITE) flush(table);
    });
    for (const table of pending.keys()) flush(table);
    renameSync(draft, folder);
  }
  return readdirSync(folder).map((file) => join(folder, file));
}
