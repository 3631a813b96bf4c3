import type { LocalConnection } from '../connection/connection.ts';
import { failureOf } from '../connection/failure.ts';
import { LOCAL_ROOT, localHomeDirectory, resolvePath } from '../engine/file-system.ts';
import type { ClusterAccess } from './clients/host.ts';
import { completeCommandLine } from './completion.ts';
import { INTERRUPTED, type ShellConsole } from './console.ts';
import { expandHistory } from './history-expansion.ts';
import type { Interpreter, Machine, ShellState } from './machine.ts';
import { runProgram } from './programs.ts';
import { type Disk, DISK_METHODS } from './system/disk.ts';

const HOST_NAME = 'skep';
const ENVIRONMENT = {
  SHELL: '/bin/bash',
  LANG: 'C.UTF-8',
  HADOOP_HOME: '/opt/hadoop',
  HIVE_HOME: '/opt/hive',
};

export interface ShellConnection extends LocalConnection {
  /** Changes what each shell on this connection is given. A lab records command lines in this way. */
  readonly adaptShell?: (options: ShellOptions) => ShellOptions;
}

export interface ShellOptions {
  readonly connection: ShellConnection;
  readonly cluster?: ClusterAccess;
  readonly console: ShellConsole;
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
    this.#options = options.connection.adaptShell?.(options) ?? options;
    this.#home = localHomeDirectory(user).replace(LOCAL_ROOT, '/');
    const { timeZone } = options.connection;
    // `date` must agree with Hive's current_date. TZ takes only regions.
    const zone = timeZone.includes('/') && { TZ: timeZone };
    const environment = {
      HOME: this.#home,
      USER: user,
      LOGNAME: user,
      HOSTNAME: HOST_NAME,
      ...ENVIRONMENT,
      ...zone,
    };
    this.#state = {
      directory: this.#home,
      variables: new Map(Object.entries(environment).map(([name, value]) => [name, { value, flags: 'x' }])),
      functions: new Map(),
      aliases: new Map([['ll', 'ls -l']]),
      options: new Set(['expand_aliases', 'histexpand']),
      exitCode: 0,
    };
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
        expand: !unfinished && this.#state.options.has('histexpand') ? expandHistory : undefined,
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
  async run(text: string): Promise<number> {
    const { connection, cluster, console, interpreter, settings } = this.#options;
    const decoders = { stdout: new TextDecoder('utf-8', { ignoreBOM: true }), stderr: new TextDecoder() };
    const show = (stream: keyof typeof decoders, shown: string): Promise<void> =>
      stream === 'stdout' ? console.print(shown) : console.printError(shown);
    const machine: Machine = {
      disk: Object.fromEntries(DISK_METHODS.map((name) => [name, connection.files[name]])) as Disk,
      print: (stream, bytes) => show(stream, decoders[stream].decode(bytes, { stream: true })),
      readTyped: async (isSecret) => {
        const typed = await console.readTyped?.(isSecret);
        return typed !== INTERRUPTED && typed;
      },
      runProgram: async (call, process) =>
        runProgram(call, { connection, cluster, console, settings: await settings(), process }),
    };
    const line = {
      text,
      hasTerminal: console.readTyped !== undefined,
      history: (await console.history?.()) ?? [],
    };
    this.#state = await console.interruptible((signal) =>
      interpreter.run(line, this.#state, machine, signal),
    );
    await show('stdout', decoders.stdout.decode());
    return this.#state.exitCode;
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
