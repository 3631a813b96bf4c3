import { openWorkspace, type Result, type Session, type Workspace } from '../../../node/index.ts';
import type { Host } from '../../statements/host.ts';
import { splitScript } from '../../syntax/script.ts';
import { HiveError } from '../../types/error.ts';
import { bytesOf, type Step, visible } from './test-file.ts';

const NOW = Date.UTC(2024, 1, 29, 12, 30);

/** Plays the steps in a fresh workspace, and gives the lines that each one puts out. */
export async function play(steps: readonly Step[], host: Partial<Host>): Promise<string[][]> {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const workspace = await openWorkspace({ clock: () => NOW, random, ...host });
  const session = await workspace.openSession();
  const outcomes: string[][] = [];
  for (const { input } of steps) outcomes.push((await playStep(input, workspace, session)).map(visible));
  await workspace.close();
  return outcomes;
}

async function playStep(input: readonly string[], workspace: Workspace, session: Session): Promise<string[]> {
  const [, command, path = ''] = /^@(file|cat|ls) (.+)/.exec(input[0]!) ?? [];
  if (command === 'file') return workspace.writeFile(path, bytesOf(input.slice(1))).then(() => []);
  if (command === 'cat')
    return Buffer.from(await workspace.readFile(path))
      .toString()
      .replace(/\n$/, '')
      .split('\n');
  if (command === 'ls') return listFiles(path, workspace, session);
  const flags = input[0]!.startsWith('@') ? input[0]!.split(' ') : [];
  const lines: string[] = [];
  for (const { text } of splitScript(input.slice(flags.length > 0 ? 1 : 0).join('\n'))) {
    lines.push(
      ...(await session.execute(text).then(
        (result) => resultLines(result, flags),
        (error) => errorLines(error, flags),
      )),
    );
  }
  return lines;
}

function listFiles(path: string, workspace: Workspace, session: Session): string[] {
  const hdfs = session.hdfs(workspace.repository.view());
  if (!hdfs.stat(path)) return ['(absent)'];
  return [...hdfs.walk(path)].map(
    (entry) => entry.path.slice(path.length + 1) + (entry.kind === 'directory' ? '/' : ''),
  );
}

async function resultLines(result: Result, flags: readonly string[]): Promise<string[]> {
  const columns = result.columns.map(({ name, type }) => `${name} ${type}`).join(', ');
  const rows = (await result.textRows()).map((row) =>
    row
      .map((cell) => cell ?? 'NULL')
      .join('\t')
      .replace(/\t+$/, ''),
  );
  return [
    ...(flags.includes('@columns') && columns ? [`columns: ${columns}`] : []),
    ...(flags.includes('@unordered') ? rows.sort() : rows),
    ...result.notes.flatMap((note) => [
      `note: ${note.cause}`,
      ...(flags.includes('@explained') ? explanation(note.message, note) : []),
    ]),
  ];
}

function errorLines(error: unknown, flags: readonly string[]): string[] {
  // Only a fault in Skep has a cause, and no test may expect one.
  if (!(error instanceof HiveError)) throw error;
  if (error.cause) throw error.cause;
  return [
    `error: ${error.headline}`,
    ...(flags.includes('@explained') ? explanation(error.explanation, error) : []),
  ];
}

function explanation(text: string | undefined, { fix }: Pick<HiveError, 'fix'>): string[] {
  return [
    ...(text ? [`  ${text}`] : []),
    ...(fix ? [`  fix: ${fix.kind === 'run' ? fix.script : fix.text}`] : []),
  ];
}
