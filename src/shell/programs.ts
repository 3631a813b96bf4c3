import type { LocalConnection } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import { LOCAL_ROOT, resolvePath } from '../engine/file-system.ts';
import { Beeline } from './clients/beeline.ts';
import { HiveCli } from './clients/hive-cli.ts';
import type { ClusterAccess } from './clients/host.ts';
import type { Console, ShellConsole } from './console.ts';
import { runEditor } from './editor.ts';
import type { ProgramCall, ProgramProcess } from './machine.ts';
import { ProgramConsole } from './program-console.ts';

export interface ProgramContext {
  readonly connection: LocalConnection;
  readonly cluster?: ClusterAccess;
  readonly console: ShellConsole;
  readonly settings: ReadonlyMap<string, string>;
  readonly process: ProgramProcess;
}

type Runner = (call: ProgramCall, console: ProgramConsole, context: ProgramContext) => Promise<number>;

const RUNNERS: Record<ProgramCall['name'], Runner> = {
  hdfs: runHadoop,
  hadoop: runHadoop,
  hive: runClient,
  beeline: runClient,
  nano: (call, _, { connection, console }) => runEditor(call, connection.files, console),
};

/** Runs one of the programs that reach Hive, HDFS or the page, and gives its exit code. */
export async function runProgram(call: ProgramCall, context: ProgramContext): Promise<number> {
  const stop = new AbortController();
  void context.process.stopped().then(() => stop.abort());
  const console = new ProgramConsole(context.console, call, context.process, stop.signal);
  const exitCode = await RUNNERS[call.name](call, console, context).catch((error: unknown) => {
    const { headline, explanation } = failureOf(error);
    console.report(`${call.name}: ${headline}${explanation ? `\n${explanation}` : ''}`, 'error');
    return 1;
  });
  await console.drained();
  return exitCode;
}

function userOf({ environment }: ProgramCall): string {
  return environment.get('HADOOP_USER_NAME') || environment.get('USER')!;
}

async function runHadoop(
  call: ProgramCall,
  console: ProgramConsole,
  { connection, settings, process }: ProgramContext,
): Promise<number> {
  const { runHadoopCommand } = await import('./hadoop/commands.ts');
  return runHadoopCommand({ ...call, user: userOf(call), console, connection, settings, process });
}

function runClient(
  call: ProgramCall,
  console: Console,
  { connection, cluster, settings, process }: ProgramContext,
): Promise<number> {
  const { name, args, directory, environment, onTerminal } = call;
  if (args[0] === '--service' && /^(metastore|hiveserver2)$/.test(args[1] ?? ''))
    return console.print("Skep's HDFS and Hive are always running.\n").then(() => 0);
  return new (name === 'hive' ? HiveCli : Beeline)({
    connection,
    cluster,
    console,
    user: userOf(call),
    directory,
    environment,
    settings,
    readInput: async () => (onTerminal.stdin ? undefined : (await process.read('-')).text()),
    readFile: async (path) => {
      const isPlain = !/^(hdfs|file):/.test(path);
      const file = await (isPlain
        ? process.read(path)
        : connection.files.download(resolvePath(path, LOCAL_ROOT)));
      return new Uint8Array(await file.arrayBuffer());
    },
    runShell: (line) =>
      console.interruptible((signal) => {
        signal.addEventListener('abort', () => void process.stopShell());
        return process.runShell(line);
      }),
  }).run(args);
}
