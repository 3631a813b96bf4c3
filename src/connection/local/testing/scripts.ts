import type { LocalConnection } from '../../connection.ts';
import { errorOf } from '../../failure.ts';
import { MAIN_SESSION, type TextRow } from '../../queries.ts';
import { runScript } from '../../script.ts';

export function put({ files }: LocalConnection, path: string, data: BlobPart) {
  return files.upload([{ path, data: new Blob([data]) }], 'refuse');
}

/** Runs a script that must succeed, and gives the first rows of its last statement. */
export async function run({ queries }: LocalConnection, script: string) {
  let rows: readonly TextRow[] = [];
  for await (const { outcome } of runScript((text) => queries.execute(MAIN_SESSION, text), script)) {
    if (outcome.failure) throw errorOf(outcome.failure);
    rows = outcome.result?.firstRows ?? [];
  }
  return rows;
}
