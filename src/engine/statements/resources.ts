import type { CommandRunner } from '../execution/scan/transform.ts';
import { nameOf } from '../hdfs/path.ts';
import type { Command } from '../syntax/tree/statement.ts';
import type { StatementContext } from './context.ts';
import { lines, type Rows } from './rows.ts';

/** ADD, LIST and DELETE of JARs, FILEs and ARCHIVEs. Labs start with these, so a missing one stops nothing. */
export function runResource(
  { action, type, paths }: Command & { kind: 'resource' },
  context: StatementContext,
): Rows | void {
  const { session } = context;
  const isNamed = (resource: { type: string; path: string }): boolean =>
    resource.type === type && (paths.length === 0 || paths.includes(resource.path));
  if (action === 'list')
    return lines(
      'resource',
      session.resources.filter(isNamed).map(({ path }) => path),
    );
  const added = action === 'add' ? paths.map((path) => ({ type, path })) : [];
  session.resources = [...session.resources.filter((resource) => !isNamed(resource)), ...added];
  for (const { path } of added) {
    if (type === 'jar') {
      context.report({ kind: 'jar-not-used' });
    } else if (!context.hdfs.stat(context.hdfs.resolveLocal(path))) {
      context.report({ kind: 'resource-missing', path });
    }
  }
}

/** Runs the commands of TRANSFORM beside the files that the session has added. */
export function commandRunner({
  host,
  session,
  hdfs,
  checkpoint,
}: StatementContext): CommandRunner | undefined {
  const { runScript } = host;
  const paths = session.resources
    .filter(({ type }) => type === 'file')
    .map(({ path }) => hdfs.resolveLocal(path))
    .filter((path) => hdfs.stat(path)?.kind === 'file');
  const files = new Map(paths.map((path) => [nameOf(path), () => hdfs.readFile(path)]));
  return runScript && ((command, input) => runScript(command, input, { files, checkpoint }));
}
