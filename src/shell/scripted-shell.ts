import type { LocalConnection } from '../connection/connection.ts';
import { bashInterpreter } from './bash/interpreter.ts';
import { type Console, Interrupts } from './console.ts';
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
  const interrupts = new Interrupts();
  let [stdout, stderr] = ['', ''];
  const console: Console = {
    print: async (text) => void (stdout += text),
    report: (message) => void (stderr += `${message}\n`),
    readLine: async () => undefined,
    interruptible: (work) => interrupts.during(work),
  };
  const shell = new Shell({
    connection,
    console,
    interpreter: bashInterpreter,
    user,
    settings: async () => new Map(),
  });
  await connection.files.upload([{ path: shell.directory }], 'refuse');
  async function run(text: string, signal?: AbortSignal): Promise<ShellResult> {
    signal?.throwIfAborted();
    [stdout, stderr] = ['', ''];
    const interrupt = (): void => void interrupts.interrupt();
    signal?.addEventListener('abort', interrupt);
    const exitCode = await shell.run(text).finally(() => signal?.removeEventListener('abort', interrupt));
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
