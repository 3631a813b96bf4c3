import type { LocalConnection } from '../connection/connection.ts';
import type { Outcome } from '../connection/queries.ts';
import { runScript } from '../connection/script.ts';
import { HiveError } from '../engine/errors.ts';
import { blobOfBase64 } from './formats/base64.ts';
import type { Lab } from './formats/lab.ts';

const SET_UP_SESSION = 'lab-set-up';

/** Brings an empty workspace to where the lab starts. That cannot be undone. */
export async function setUp(
  connection: LocalConnection,
  { files, setup }: Pick<Lab, 'files' | 'setup'>,
  signal?: AbortSignal,
): Promise<void> {
  const uploads = files.map(({ path, base64 }) => ({ path, data: blobOfBase64(base64) }));
  if (uploads.length > 0) await connection.files.upload(uploads, 'refuse', { signal });
  for await (const { span, outcome } of runScript(
    (...args) => connection.queries.execute(SET_UP_SESSION, ...args),
    setup,
    { signal },
  )) {
    if (outcome.status !== 'succeeded') throw scriptError('setup.sql', lineAt(setup, span.start), outcome);
  }
  await connection.queries.closeSession(SET_UP_SESSION);
  await connection.history.clear();
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

export function scriptError(file: string, line: number, { failure }: Outcome): HiveError {
  return new HiveError(`${file}, line ${line}: ${failure?.headline ?? 'the statement was stopped'}`, {
    explanation: failure?.explanation,
  });
}
