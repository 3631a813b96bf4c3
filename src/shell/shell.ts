import type { LocalConnection } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import { LOCAL_ROOT, localHomeDirectory, resolvePath } from '../engine/file-system.ts';
import type { ClusterAccess } from './clients/host.ts';
import { completeCommandLine } from './completion.ts';
import { type Console, INTERRUPTED, INTERRUPTED_EXIT_CODE } from './console.ts';
import { type Disk, DISK_METHODS, type Interpreter, type Machine, type ShellState } from './machine.ts';
import { runProgram } from './programs.ts';

const HOST_NAME = 'skep';

export interface ShellOptions {
  readonly connection: LocalConnection;
  readonly cluster?: ClusterAccess;
  readonly console: Console;
  readonly interpreter: Interpreter;
  readonly user: string;
  /** What each session of `hive` and `beeline` starts with. */
  readonly settings: () => Promise<ReadonlyMap<string, string>>;
}

/** A login on the simulated machine: its local disk, with Hadoop's and Hive's commands installed. */
export class Shell {
  readonly #options: ShellOptions;
  readonly #home: string;
  #state: ShellState;

  constructor(options: ShellOptions) {
    const { user } = options;
    this.#options = options;
    this.#home = localHomeDirectory(user).replace(LOCAL_ROOT, '/');
    const variables = new Map(Object.entries({ HOME: this.#home, USER: user, HOSTNAME: HOST_NAME }));
    variables.set('BASH_ALIAS_ll', 'ls -l');
    this.#state = { directory: this.#home, variables, functions: new Map(), exitCode: 0 };
  }

  /** The working directory, as a `file://` path. */
  get directory(): string {
    return resolvePath(this.#state.directory, LOCAL_ROOT);
  }

  /** Reads and runs commands until the console's input ends. */
  async converse(): Promise<void> {
    const { connection, console, interpreter } = this.#options;
    await this.#guarded(() => connection.files.upload([{ path: this.directory }], 'refuse'));
    let unfinished = '';
    for (;;) {
      const line = await console.readLine({
        text: unfinished ? '> ' : this.#prompt(),
        history: 'shell',
        complete: (beforeCursor) =>
          completeCommandLine(beforeCursor, this.#state, connection.files, interpreter),
      });
      if (line === undefined) return;
      const script = line === INTERRUPTED ? '' : unfinished + (unfinished ? line : asMeant(line));
      unfinished = '';
      await this.#guarded(async () => {
        if (script.trim() === '') return;
        if (await interpreter.isComplete(script)) await this.run(script);
        else unfinished = `${script}\n`;
      });
    }
  }

  /** Gives the exit code. */
  async run(script: string): Promise<number> {
    this.#state = await this.#interpret(script, this.#state, this.#options.console);
    return this.#state.exitCode;
  }

  #interpret(script: string, state: ShellState, console: Console): Promise<ShellState> {
    const { connection, cluster, interpreter, settings } = this.#options;
    return console.interruptible(async (interrupt) => {
      const stop = new AbortController();
      const signal = AbortSignal.any([interrupt, stop.signal]);
      let program: Promise<unknown> = Promise.resolve();
      const machine: Machine = {
        disk: Object.fromEntries(DISK_METHODS.map((name) => [name, connection.files[name]])) as Disk,
        print: (text) => console.print(text),
        printError: async (text) => console.report(text.replace(/\n$/, ''), 'error'),
        runProgram: async (call) => {
          const inner = { ...state, directory: call.directory, variables: call.environment };
          const runShell = async (line: string, to: Console): Promise<number> =>
            (await this.#interpret(line, inner, to)).exitCode;
          const running = runProgram(call, {
            connection,
            cluster,
            console,
            settings: await settings(),
            signal,
            runShell,
          });
          program = running;
          const result = await running;
          // Ctrl-C ends the script that ran the program too.
          if (result.exitCode === INTERRUPTED_EXIT_CODE) stop.abort();
          return result;
        },
      };
      const after = await interpreter.run(script, state, machine, signal);
      await program;
      return signal.aborted ? { ...state, exitCode: INTERRUPTED_EXIT_CODE } : after;
    });
  }

  #prompt(): string {
    const { directory } = this.#state;
    const place = directory === this.#home ? '~' : directory.split('/').at(-1) || '/';
    return `[${this.#options.user}@${HOST_NAME} ${place}]$ `;
  }

  async #guarded(work: () => Promise<unknown>): Promise<void> {
    await work().catch((error: unknown) => this.#options.console.report(failureOf(error).headline, 'error'));
  }
}

/** Handouts are copied with their prompts, and some start Beeline without saying so. */
function asMeant(line: string): string {
  const typed = line
    .replace(/^\s*(?:\[\S+@[^\]]*\][$#]|\S+@\S+:\S*[$#]|\$)\s+/, '')
    .replaceAll('\u00a0', ' ');
  // A word processor curls all quotes or none.
  const command =
    /['"]/.test(typed) || !/\s[“‘]/.test(typed) ? typed : typed.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
  const url = /^!connect\s+(jdbc:[^\s']+)\s*$/.exec(command)?.[1];
  return url ? `beeline -u '${url}'` : command;
}
