// What recording and replaying both ask of a connection.
import type { LocalConnection } from '../../connection/connection.ts';
import { MAIN_SESSION, type Outcome } from '../../connection/queries.ts';
import { trashDirectory } from '../../engine/file-system.ts';
import { byteStringOf } from '../formats/base64.ts';
import type { ReplayedCall } from '../formats/submission.ts';

export type Method = (...args: unknown[]) => Promise<unknown>;

export function methodOf(connection: LocalConnection, method: ReplayedCall): Method {
  const [service, name] = method.split('.') as ['files' | 'imports' | 'history', string];
  return Reflect.get(connection[service], name);
}

/** Runs `work`, and gives the ids of the steps that it added to the undo history. */
export async function changesMadeBy(
  { history }: LocalConnection,
  work: () => Promise<unknown>,
): Promise<string[]> {
  const ids = async (): Promise<string[]> => (await history.list()).steps.map(({ id }) => id);
  const before = new Set(await ids());
  await work();
  return (await ids()).filter((id) => !before.has(id));
}

/** The paths of each deletion in the user's trash, newest first. */
export async function deletedPaths({ queries, files }: LocalConnection): Promise<string[][]> {
  const { user } = await queries.describeSession(MAIN_SESSION);
  return (await files.deletions(trashDirectory(user))).map(({ paths }) => [...paths]);
}

/** A file's bytes, one to a character. Empty if it cannot be read. */
export function byteStringAt({ files }: LocalConnection, path: string): Promise<string> {
  return files.download(path).then(byteStringOf, () => '');
}

/** A statement that gave rows and changed nothing. The terminal's clients read settings with SET by themselves. */
export function isQuery(text: string, { result, step }: Outcome): boolean {
  return result !== undefined && step === undefined && !/^set\b/i.test(text);
}
