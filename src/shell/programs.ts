import type { LocalConnection } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import { LOCAL_ROOT, resolvePath } from '../engine/hdfs/path.ts';
import { HiveError } from '../engine/types/error.ts';
import { Beeline } from './clients/beeline.ts';
import { HiveCli } from './clients/hive-cli.ts';
import { type Console, INTERRUPTED_EXIT_CODE } from './console.ts';
import { runFsck } from './fsck.ts';
import { firstLines } from './lines.ts';
import type { ProgramCall, ProgramResult } from './machine.ts';

const HADOOP_VERSION = 'Hadoop 3.1, as Skep simulates it';
const SCREEN_PIECE_BYTES = 64 << 10;

export interface ProgramContext {
  readonly connection: LocalConnection;
  readonly console: Console;
  readonly settings: ReadonlyMap<string, string>;
  readonly signal: AbortSignal;
  /** Runs a line in a subshell on this console, and gives its exit code. */
  readonly runShell: (line: string, console: Console) => Promise<number>;
}

/** Runs `hdfs`, `hadoop`, `hive` or `beeline` for the shell. */
export async function runProgram(call: ProgramCall, context: ProgramContext): Promise<ProgramResult> {
  const output: BlobPart[] = [];
  const errors: string[] = [];
  const { isTerminal, lineLimit } = call.outlet;
  const { console: screen, signal } = context;
  const keeping: Console = {
    print: async (text) => (isTerminal ? screen.print(text) : void output.push(new Blob([text]))),
    report: (message, tone) => (isTerminal ? screen.report(message, tone) : void errors.push(`${message}\n`)),
    readLine: (prompt) => screen.readLine(prompt),
    interruptible: (work) => screen.interruptible((own) => work(AbortSignal.any([own, signal]))),
  };
  const printFile = async (file: Blob): Promise<void> =>
    isTerminal ? showFile(file, screen, signal) : void output.push(file);

  const isClient = call.name === 'hive' || call.name === 'beeline';
  // Behind an alias or in a function, a client that waits for the user must still be seen.
  const converses =
    isClient && call.input.size === 0 && !call.args.some((word) => /^--?(e|f|h|help)$/.test(word));
  const console = converses ? screen : keeping;
  const running = isClient
    ? runClient(call, { ...context, console })
    : runHadoop(call, { ...context, console }, printFile);
  const exitCode = await running.catch((error: unknown) => {
    const { headline, explanation } = failureOf(error);
    console.report(`${call.name}: ${headline}${explanation ? `\n${explanation}` : ''}`, 'error');
    return 1;
  });
  const whole = new Blob(output);
  return {
    exitCode: signal.aborted ? INTERRUPTED_EXIT_CODE : exitCode,
    output: lineLimit === undefined ? whole : await firstLines(whole, lineLimit),
    errors: errors.join(''),
  };
}

async function showFile(file: Blob, console: Console, signal: AbortSignal): Promise<void> {
  const decoder = new TextDecoder();
  for (let start = 0; start < file.size && !signal.aborted; start += SCREEN_PIECE_BYTES) {
    const bytes = await file.slice(start, start + SCREEN_PIECE_BYTES).arrayBuffer();
    await console.print(decoder.decode(bytes, { stream: start + SCREEN_PIECE_BYTES < file.size }));
  }
}

function userOf({ environment }: ProgramCall): string {
  return environment.get('HADOOP_USER_NAME') || environment.get('USER')!;
}

async function runHadoop(
  call: ProgramCall,
  { connection, console }: ProgramContext,
  printFile: (file: Blob) => Promise<void>,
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
  await printFile(output);
  for (const message of messages) console.report(message, exitCode === 0 ? 'log' : 'error');
  return exitCode;
}

function runClient(
  call: ProgramCall,
  { connection, console, settings, runShell }: ProgramContext,
): Promise<number> {
  const { name, args, directory, environment, input } = call;
  return new (name === 'hive' ? HiveCli : Beeline)({
    connection,
    console,
    user: userOf(call),
    directory,
    environment,
    settings,
    readInput: async () => (input.size > 0 ? input.text() : undefined),
    readFile: async (path) =>
      (await connection.files.download(resolvePath(path, resolvePath(directory, LOCAL_ROOT)))).text(),
    runShell: (line) => runShell(line, console),
  }).run(args);
}
