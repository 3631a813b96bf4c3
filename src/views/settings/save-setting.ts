import type { LocalConnection } from '../../connection/connection.ts';
import { errorOf } from '../../connection/failure.ts';
import { Shelf } from '../../connection/shelf.ts';
import { findSetting } from '../../engine/catalog.ts';
import { homeDirectory, localHomeDirectory, namesOf, rootOf, resolvePath } from '../../engine/file-system.ts';
import { uniqueId } from '../../engine/store.ts';
import { SETTINGS_SHELF, USER_NAME } from '../workbench/saved-settings.ts';
import { problemWith, WAREHOUSE } from './setting-rules.ts';

/** Every tab then applies it. The default, or no value for a key of the user's, removes it. Rejects with what is wrong. */
export async function saveSetting(connection: LocalConnection, key: string, value: string): Promise<void> {
  const shelf = new Shelf<string>(connection, SETTINGS_SHELF);
  if (value === (findSetting(key)?.default ?? '')) return shelf.remove(key);
  const problem = problemWith(key, value);
  if (problem) throw new Error(problem);
  if (key === WAREHOUSE) await checkFolder(connection, resolvePath(value, '/'));
  const homes =
    key === USER_NAME ? [`dfs -mkdir -p ${homeDirectory(value)} ${localHomeDirectory(value)}`] : [];
  await runApart(connection, [`SET ${key}=${value}`, ...homes]);
  await shelf.update(key, () => value);
}

async function checkFolder({ files }: LocalConnection, path: string): Promise<void> {
  const names = namesOf(path);
  for (let depth = 1; depth <= names.length; depth++) {
    const ancestor = rootOf(path) + names.slice(0, depth).join('/');
    const status = await files.stat(ancestor);
    if (!status) return;
    if (status.kind === 'file') throw new Error(`${ancestor} is a file, and the warehouse needs a folder.`);
  }
}

/** Runs statements in a session of their own, which does not wait for the user's query and enforces no permissions. */
async function runApart({ queries }: LocalConnection, statements: readonly string[]): Promise<void> {
  const session = `settings-${uniqueId()}`;
  try {
    for (const statement of statements) {
      const { failure, result } = await queries.execute(session, statement);
      if (result) await queries.release(result.id);
      if (failure) throw errorOf(failure);
    }
  } finally {
    await queries.closeSession(session);
  }
}
