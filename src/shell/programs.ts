import type { LocalConnection } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import { HiveError } from '../engine/errors.ts';
import { LOCAL_ROOT, resolvePath } from '../engine/file-system.ts';
import { Beeline } from './clients/beeline.ts';
import { HiveCli } from './clients/hive-cli.ts';
import type { ClusterAccess } from './clients/host.ts';
import { type Console, INTERRUPTED_EXIT_CODE } from './console.ts';
import { runFsck } from './fsck.ts';
import { firstLines } from './lines.ts';
import type { ProgramCall, ProgramResult } from './machine.ts';
import { ProgramConsole } from './program-console.ts';

const HADOOP_VERSION = 'Hadoop 3.1, as Skep simulates it';

export interface ProgramContext {
  readonly connection: LocalConnection;
  readonly cluster?: ClusterAccess;
  readonly console: Console;
  readonly settings: ReadonlyMap<string, string>;
  readonly signal: AbortSignal;
  /** Runs a line in a subshell on this console, and gives its exit code. */
  readonly runShell: (line: string, console: Console) => Promise<number>;
}

/** Runs `hdfs`, `hadoop`, `hive` or `beeline` for the shell. */
export async function runProgram(call: ProgramCall, context: ProgramContext): Promise<ProgramResult> {
  const { isTerminal = false, lineLimit } = call.outlet;
  const console = new ProgramConsole(context.console, isTerminal, context.signal);
  const run = call.name === 'hive' || call.name === 'beeline' ? runClient : runHadoop;
  const exitCode = await run(call, console, context).catch((error: unknown) => {
    const { headline, explanation } = failureOf(error);
    console.report(`${call.name}: ${headline}${explanation ? `\n${explanation}` : ''}`, 'error');
    return 1;
  });
  const output = new Blob(console.output);
  return {
    exitCode: context.signal.aborted ? INTERRUPTED_EXIT_CODE : exitCode,
    output: lineLimit === undefined ? output : await firstLines(output, lineLimit),
    errors: console.errors.map(({ message }) => `${message}\n`).join(''),
  };
}

function userOf({ environment }: ProgramCall): string {
  return environment.get('HADOOP_USER_NAME') || environment.get('USER')!;
}

async function runHadoop(
  call: ProgramCall,
  console: ProgramConsole,
  { connection }: ProgramContext,
): Promise<number> {
  const [tool, ...args] = call.args;
  if (tool === 'version') return console.print(`${HADOOP_VERSION}\n`).then(() => 0);
  if (tool === 'fsck') return runFsck(args, connection.maintenance, console);
  if (tool !== 'dfs' && !(tool === 'fs' && call.name === 'hadoop')) {
    throw new HiveError(tool === undefined ? 'a command is missing' : `Skep has no ${call.name} ${tool}`, {
      explanation: 'For files, use hdfs dfs or hadoop fs. To list their commands, add -help.',
    });
  }
  const localDirectory = resolvePath(call.directory, LOCAL_ROOT);
  const { exitCode, output, messages } = await connection.files.dfs({
    args,
    user: userOf(call),
    localDirectory,
    input: call.input,
  });
  await console.printFile(output);
  for (const message of messages) console.report(message, exitCode === 0 ? 'log' : 'error');
  return exitCode;
}

function runClient(
  call: ProgramCall,
  console: Console,
  { connection, cluster, settings, runShell }: ProgramContext,
): Promise<number> {
  const { name, args, directory, environment, input } = call;
  return new (name === 'hive' ? HiveCli : Beeline)({
    connection,
    cluster,
    console,
    user: userOf(call),
    directory,
    environment,
    settings,
    readInput: async () => (input.size > 0 ? input.text() : undefined),
    readFile: async (path) =>
      new Uint8Array(
        await (
          await connection.files.download(resolvePath(path, resolvePath(directory, LOCAL_ROOT)))
        ).arrayBuffer(),
      ),
    runShell: (line) => runShell(line, console),
  }).run(args);
}
