import type { Script } from './scripts.ts';

/** What a statement gave, and the files that there are after it. */
export interface Outcome {
  readonly error?: string;
  /** As `name type`. */
  readonly columns?: readonly string[];
  /** With tabs between the cells. */
  readonly rows?: readonly string[];
  /** By path: the start of a file's bytes as Latin-1, or null for a folder. */
  readonly files: Readonly<Record<string, string | null>>;
}

/** Skep or Hive, ready for a script. */
export interface Engine {
  execute(sql: string): Promise<{
    columns: readonly { name: string; type: string }[];
    textRows(): Promise<(string | null)[][]>;
  }>;
  writeFile(path: string, text: string): Promise<void>;
  /** Everything below a folder, which may be missing: the bytes of each file, and null for each folder. */
  filesBelow(folder: string): Promise<[string, Uint8Array | null][]>;
}

const KEPT_BYTES = 2000;

async function answerOf(sql: string, engine: Engine): Promise<Omit<Outcome, 'files'>> {
  try {
    const result = await engine.execute(sql);
    return {
      columns: result.columns.map(({ name, type }) => `${name} ${type}`),
      rows: (await result.textRows()).map((row) => row.map((cell) => cell ?? 'NULL').join('\t')),
    };
  } catch (error) {
    return { error: error.headline ?? error.message };
  }
}

/** One outcome for each statement of the script. */
export async function play({ database, steps }: Script, engine: Engine): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const step of steps) {
    if ('path' in step) {
      await engine.writeFile(step.path, step.text);
      continue;
    }
    const answer = await answerOf(step.sql, engine);
    const entries = [
      ...(await engine.filesBelow(`/user/hive/warehouse/${database}.db`)),
      ...(await engine.filesBelow(`/${database}`)),
    ];
    const files = entries.map(([path, bytes]) => [
      path,
      bytes && Buffer.from(bytes.subarray(0, KEPT_BYTES)).toString('latin1'),
    ]);
    outcomes.push({ ...answer, files: Object.fromEntries(files) });
  }
  return outcomes;
}
