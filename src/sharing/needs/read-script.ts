import { HiveError } from '../../engine/errors.ts';
import { homeDirectory, LOCAL_ROOT, localHomeDirectory, resolvePath } from '../../engine/file-system.ts';
import { parseStatement, type ScriptStatement, splitScript, type Statement } from '../../engine/language.ts';
import { type SessionState, substitute } from '../../engine/running.ts';
import { decodeFile } from '../../engine/values.ts';
import type { Scope } from '../../connection/scope.ts';
import type { Mention, Place } from './mention.ts';
import { guessedMentions, statementMentions } from './statement-mentions.ts';

export interface ReadStatement extends ScriptStatement {
  /** The text with its variables filled in. */
  readonly filled: string;
  readonly mentions: readonly Mention[];
  /** The place of its script in the list, or the path of the sourced file that it is in. */
  readonly origin: number | string;
}

export interface ReadScript {
  /** In the order in which they run. */
  readonly statements: readonly ReadStatement[];
  /** The text of each file that SOURCE runs, by its path. */
  readonly sourced: ReadonlyMap<string, string>;
}

type FileReader = (path: string) => Promise<Uint8Array | undefined>;

/** What an attempt gives, unless it ends in one of Hive's errors. */
function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof HiveError) return undefined;
    throw error;
  }
}

export function placeOf({ user, database, variables }: SessionState): Place {
  const directory = variables.get('system:user.dir');
  const localHome = directory ? resolvePath(directory, LOCAL_ROOT) : localHomeDirectory(user);
  return { database, home: homeDirectory(user), localHome };
}

/** What a statement names, whether or not it parses. */
export function mentionsIn(text: string, place: Place): { statement?: Statement; mentions: Mention[] } {
  const statement = unlessRefused(() => parseStatement(text));
  return {
    statement,
    mentions: statement ? statementMentions(statement, text, place) : guessedMentions(text, place),
  };
}

function withAssignment(session: SessionState, key: string, value: string): SessionState {
  const name = key.replace(/^hiveconf:/, '');
  if (name === 'user.name') return { ...session, user: value };
  return /^(?:hivevar|system):/.test(key)
    ? { ...session, variables: new Map(session.variables).set(key, value) }
    : { ...session, settings: new Map(session.settings).set(name, value) };
}

/** Finds what each statement of some scripts names, as they run in turn. It follows USE, SET and SOURCE, and runs nothing. */
export async function readScript(
  scripts: readonly string[],
  { database, variables }: Scope,
  start: SessionState,
  readFile: FileReader,
): Promise<ReadScript> {
  const statements: ReadStatement[] = [];
  const sourced = new Map<string, string>();
  let session = variables.reduce(
    (state, [name, value]) =>
      withAssignment(state, name.startsWith('hiveconf:') ? name : `hivevar:${name}`, value),
    { ...start, database },
  );

  async function read(script: string, origin: number | string): Promise<void> {
    for (const written of splitScript(script)) {
      const filled = unlessRefused(() => substitute(written.text, session, () => {})) ?? written.text;
      const { statement, mentions } = mentionsIn(filled, placeOf(session));
      statements.push({ ...written, filled, mentions, origin });
      if (statement?.kind === 'use') session = { ...session, database: statement.database.text };
      if (statement?.kind === 'set' && statement.key && statement.value !== undefined)
        session = withAssignment(session, statement.key, statement.value);
      if (statement?.kind === 'source' && mentions[0]?.kind === 'path') await readSourced(mentions[0].path);
    }
  }

  async function readSourced(path: string): Promise<void> {
    const bytes = sourced.has(path) ? undefined : await readFile(path);
    const script = bytes && unlessRefused(() => decodeFile(bytes, path));
    if (script === undefined) return;
    sourced.set(path, script);
    await read(script, path);
  }

  for (const [at, script] of scripts.entries()) await read(script, at);
  return { statements, sourced };
}
