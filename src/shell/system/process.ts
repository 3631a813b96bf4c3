import type { BufferedDisk } from './disk.ts';
import { BrokenPipe, Failure } from './failure.ts';
import { type Descriptors, FileSystem, NOWHERE, type Surroundings } from './file-system.ts';
import { Input, type Output } from './streams.ts';

/**
 * A command such as `sort`, as the shell, `xargs` and TRANSFORM all start it. It gives its exit code, or leaves that
 * to `process.exitCode`, or throws a `Failure`. To add one, list it in `tools/catalog.ts`.
 */
export type Program = (process: Process) => Promise<number | void>;

/** The computer that processes run on. */
export interface System {
  readonly disk: BufferedDisk;
  readonly terminal?: Surroundings['terminal'];
  /** Now and then gives a promise, and waiting for that lets the host take in Ctrl+C or Stop. */
  readonly breathe: () => Promise<void> | undefined;
  /** Loads an installed program. */
  readonly program: (name: string) => Promise<Program> | undefined;
}

export interface Launch {
  readonly system: System;
  readonly directory: string;
  readonly environment: ReadonlyMap<string, string>;
  readonly descriptors: Descriptors;
  readonly signal: AbortSignal;
  /** How many processes and functions lie around this one. */
  readonly depth: number;
}

export const MAX_DEPTH = 1000;

/** Installed programs are found in any of these, and in the `bin` of Hadoop and Hive wherever a script expects it. */
const INSTALLED = /^(?:(?:\/usr(?:\/local)?)?\/s?bin|.*(?:hadoop|hive|spark).*\/s?bin)\/([^/]+)$/i;

/** A running program, and all that it can reach. */
export class Process {
  readonly name: string;
  readonly args: readonly string[];
  readonly launch: Launch;
  readonly files: FileSystem;
  readonly stdin: Input;
  readonly stdout: Output;
  readonly stderr: Output;
  exitCode = 0;
  /** The exit code after trouble that names none. `grep` and a few others make it 2. */
  troubleCode = 1;

  constructor([name = '', ...args]: readonly string[], launch: Launch) {
    const { system, directory, descriptors } = launch;
    this.name = name;
    this.args = args;
    this.launch = launch;
    this.files = new FileSystem({
      disk: system.disk,
      terminal: system.terminal,
      directory,
      descriptors,
      checkpoint: this.checkpoint,
    });
    const input = descriptors.get(0);
    this.stdin = input instanceof Input ? input : Input.of('');
    this.stdout = this.#output(1);
    this.stderr = this.#output(2);
  }

  get environment(): ReadonlyMap<string, string> {
    return this.launch.environment;
  }

  /** Aborted by Ctrl+C, Stop, `kill` and `timeout`. */
  get signal(): AbortSignal {
    return this.launch.signal;
  }

  /** Throws once the process is to stop. Reading files and writing call it; any other long loop must. */
  readonly checkpoint = (): Promise<void> | undefined => {
    this.launch.signal.throwIfAborted();
    return this.launch.system.breathe();
  };

  /** A file, or standard input for `-`. */
  async open(path: string): Promise<Input> {
    return path === '-' ? this.stdin : this.files.open(path);
  }

  /** Tells of trouble that the program outlives. */
  async complain(message: string, exitCode = this.troubleCode): Promise<void> {
    this.exitCode = exitCode;
    await this.stderr.write(`${this.name}: ${message}\n`);
  }

  /** Does the work for each operand, complaining of those that fail. */
  async each(operands: readonly string[], work: (operand: string) => Promise<unknown>): Promise<void> {
    for (const operand of operands) await work(operand).catch((error: unknown) => this.report(error));
  }

  /** The same for files to be read, or for standard input if there are none. */
  eachInput(paths: readonly string[], work: (input: Input, path: string) => Promise<unknown>): Promise<void> {
    return this.each(paths.length > 0 ? paths : ['-'], async (path) => work(await this.open(path), path));
  }

  /** Complains of an error, unless it is one that must end the process. */
  async report(error: unknown): Promise<void> {
    this.signal.throwIfAborted();
    if (error instanceof BrokenPipe || !(error instanceof Error)) throw error;
    await this.complain(error.message, error instanceof Failure ? error.exitCode : undefined);
  }

  /** Runs another command to its end. It inherits what is not given. */
  spawn(
    words: readonly string[],
    { stdin, stdout, ...changes }: Partial<Launch> & { stdin?: Input; stdout?: Output } = {},
  ): Promise<number> {
    const descriptors = new Map(this.launch.descriptors);
    if (stdin) descriptors.set(0, stdin);
    if (stdout) descriptors.set(1, stdout);
    return spawn(words, { ...this.launch, descriptors, depth: this.launch.depth + 1, ...changes });
  }

  /** Where a command would be found: a file in PATH, or an installed program. */
  async locate(name: string): Promise<{ path: string; program?: Promise<Program> } | undefined> {
    const { system } = this.launch;
    const folders = (this.environment.get('PATH') ?? '/usr/bin').split(':');
    for (const path of name.includes('/') ? [name] : folders.map((folder) => `${folder || '.'}/${name}`)) {
      const installed = INSTALLED.exec(path)?.[1];
      const program = installed === undefined ? undefined : system.program(installed);
      // Saves a look at the disk for every common command.
      if (program && /^\/(usr\/)?bin\//.test(path)) return { path, program };
      if (await this.files.stat(path)) return { path };
      if (program) return { path, program };
    }
    return undefined;
  }

  #output(number: number): Output {
    const stream = this.launch.descriptors.get(number);
    const output = stream === undefined || stream instanceof Input ? NOWHERE : stream;
    return {
      isTerminal: output.isTerminal,
      write: async (data) => {
        await this.checkpoint();
        if (data !== '') await output.write(data);
      },
    };
  }
}

/** Starts a command by name or path, and gives its exit code. It rejects only if it is stopped. */
export async function spawn([name = '', ...args]: readonly string[], launch: Launch): Promise<number> {
  let process = new Process(['bash'], launch);
  try {
    if (launch.depth > MAX_DEPTH)
      throw new Failure(`${name}: commands are nested more than ${MAX_DEPTH} deep`);
    const found = name === '' ? undefined : await process.locate(name);
    if (!found)
      throw new Failure(
        `${name}: ${name.includes('/') ? 'No such file or directory' : 'command not found'}`,
        127,
      );
    if (!found.program)
      return await process.spawn([...(await interpreterOf(found.path, process)), found.path, ...args]);
    process = new Process([found.path.split('/').at(-1)!, ...args], launch);
    return (await (await found.program)(process)) ?? process.exitCode;
  } catch (error) {
    if (error instanceof BrokenPipe) return BrokenPipe.exitCode;
    await process.report(error);
    return process.exitCode;
  }
}

/** What a script's `#!` line names. An upload carries no permissions, so such a line or `.sh` stands in for chmod. */
async function interpreterOf(path: string, { files }: Process): Promise<string[]> {
  const { kind, mode } = await files.require(path);
  if (kind === 'directory') throw new Failure(`${path}: Is a directory`, 126);
  const start = await (await (await files.open(path)).blob()).slice(0, 256).text();
  const [, program, argument] = /^#![ \t]*(\S+)[ \t]*([^\r\n]*)/.exec(start) ?? [];
  if (!(mode & 0o111) && !program && !path.endsWith('.sh'))
    throw new Failure(`${path}: Permission denied`, 126);
  return program
    ? [program.replace(/.*\//, '/usr/bin/'), ...argument!.split(/\s+/).filter(Boolean)]
    : ['/usr/bin/bash'];
}
