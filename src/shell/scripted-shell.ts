import type { LocalConnection } from '../connection/connection.ts';
import { BashInterpreter } from './bash/interpreter.ts';
import type { ShellConsole } from './console.ts';
import { Shell } from './shell.ts';

export interface ShellResult {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

/** The Terminal's shell for a program to drive. Nobody types, so standard input is empty. */
export interface ScriptedShell {
  /** Runs a command line or a whole script, after those that came before. `signal` is Ctrl+C. */
  run(text: string, options?: { readonly signal?: AbortSignal }): Promise<ShellResult>;
}

export async function openScriptedShell(connection: LocalConnection, user: string): Promise<ScriptedShell> {
  let stop: AbortSignal;
  let [stdout, stderr] = ['', ''];
  const console: ShellConsole = {
    print: async (text) => void (stdout += text),
    printError: async (text) => void (stderr += text),
    report: (message) => void (stderr += `${message}\n`),
    readLine: async () => undefined,
    interruptible: (work) => work(stop),
  };
  const shell = new Shell({
    connection,
    console,
    interpreter: new BashInterpreter(),
    user,
    settings: async () => new Map(),
  });
  await connection.files.upload([{ path: shell.directory }], 'refuse');
  async function run(text: string, signal?: AbortSignal): Promise<ShellResult> {
    signal?.throwIfAborted();
    [stdout, stderr] = ['', ''];
    stop = signal ?? new AbortController().signal;
    const exitCode = await shell.run(text);
    return { stdout, stderr, exitCode };
  }
  let last: Promise<unknown> = Promise.resolve();
  return {
    run(text, options) {
      const result = last.then(() => run(text, options?.signal));
      last = result.catch(() => undefined);
      return result;
    },
  };
}
