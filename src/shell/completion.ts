import type { Files } from '../connection/files.ts';
import { homeDirectory, LOCAL_ROOT, resolvePath } from '../engine/file-system.ts';
import { completeWord, type Completion } from './console.ts';
import type { Interpreter, ShellState } from './machine.ts';

/** The last word, in which a backslash may hold a space. */
const WORD = /(?:\\.|[^\s|;&<>()'"=\\])*$/;

const DFS_COMMANDS =
  'appendToFile cat chgrp chmod chown copyFromLocal copyToLocal count cp df du expunge find get getmerge head help ls mkdir moveFromLocal mv put rm rmdir setrep stat tail test text touchz';

/** Completes commands, and paths on the disk that the command expects at that place. */
export async function completeCommandLine(
  beforeCursor: string,
  state: ShellState,
  files: Files,
  interpreter: Interpreter,
): Promise<Completion> {
  const word = WORD.exec(beforeCursor)![0];
  const command = beforeCursor
    .slice(0, beforeCursor.length - word.length)
    .split(/[|;&(]/)
    .at(-1)!;
  const [program, tool, action, ...rest] = command.match(/(?:\\.|\S)+/g) ?? [];
  const variable = (name: string): string | undefined =>
    state.variables.get(name)?.value as string | undefined;
  const among = (words: Iterable<string>): Completion => completeWord(beforeCursor, WORD, words);
  if (program === undefined && !word.includes('/'))
    return among([...(await interpreter.commandNames()), ...state.functions.keys()]);

  const isHadoop = (program === 'hdfs' || program === 'hadoop') && !/[<>]\s*$/.test(command);
  if (isHadoop && tool === undefined) return among([program === 'hdfs' ? 'dfs' : 'fs']);
  if (isHadoop && action === undefined) return among(DFS_COMMANDS.split(' ').map((name) => `-${name}`));
  const inHdfs =
    isHadoop && !isLocalOperand(action!, rest.filter((earlier) => !earlier.startsWith('-')).length);
  const start = inHdfs ? homeDirectory(variable('USER') ?? '') : resolvePath(state.directory, LOCAL_ROOT);

  const folder = word.slice(0, word.lastIndexOf('/') + 1);
  const path = folder.replace(/\\(.)/g, '$1').replace(/^~(?=\/)/, () => variable('HOME') ?? '~');
  const entries = await (async () => files.list(resolvePath(path || '.', start)))().catch(() => []);
  return among(
    entries
      .filter(({ name }) => !name.startsWith('.') || word.startsWith(`${folder}.`))
      .map(({ name, kind }) => folder + escapeWord(name) + (kind === 'directory' ? '/' : '')),
  );
}

function isLocalOperand(action: string, position: number): boolean {
  if (/^-(put|copyFromLocal|moveFromLocal|appendToFile)$/.test(action)) return position === 0;
  return /^-(get|copyToLocal|getmerge)$/.test(action) && position > 0;
}

/** So that the shell takes a name as it is. */
function escapeWord(name: string): string {
  return name.replace(/[^\p{L}\p{N}\p{M}_.,+@%/-]/gu, '\\$&');
}
