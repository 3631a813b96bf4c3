import type { LocalConnection } from '../connection/connection.ts';
import type { ScriptedShell, ShellResult } from './api.ts';
import { BashInterpreter } from './bash/interpreter.ts';
import type { ShellConsole } from './console.ts';
import { Shell } from './shell.ts';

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
