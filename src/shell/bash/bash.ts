import type { Descriptors } from '../system/file-system.ts';
import { type Launch, Process, type System } from '../system/process.ts';
import type { Command, FunctionDefinition } from './syntax.ts';
import type { Variables } from './variables.ts';

/** Leaves a loop, a function or the shell. It is thrown, and is no Error, so that no command takes it for trouble. */
export class Jump {
  readonly kind: 'break' | 'continue' | 'return' | 'exit';
  /** The exit code, or the number of loops. */
  readonly count: number;

  constructor(kind: Jump['kind'], count: number) {
    this.kind = kind;
    this.count = count;
  }
}

export interface Job {
  readonly id: number;
  readonly source: string;
  readonly stop: AbortController;
  readonly exitCode: Promise<number>;
  isDone?: boolean;
}

/** Words hold commands and commands hold words. Expansions and built-ins reach the executor through this. */
export interface Executor {
  /** Runs a command as all that a shell does, through its EXIT trap. */
  runToExit(shell: Bash, command: Command): Promise<number>;
  runText(shell: Bash, text: string): Promise<number>;
  /** Runs a built-in or a program, but no function. */
  runWords(shell: Bash, words: readonly string[]): Promise<number>;
}

/** How an exported function is named in the environment. */
export const EXPORTED_FUNCTION = /^BASH_FUNC_(.+)%%$/;

/** The state of one shell or subshell. */
export class Bash {
  readonly system: System;
  readonly executor: Executor;
  variables: Variables;
  directory: string;
  descriptors: Descriptors;
  signal: AbortSignal;
  depth: number;
  functions = new Map<string, FunctionDefinition & { file?: string; isExported?: boolean }>();
  aliases = new Map<string, string>();
  /** Those of `set -o` and of `shopt` that are on. */
  options = new Set<string>();
  traps = new Map<string, string>();
  jobs: Job[] = [];
  directoryStack: string[] = [];
  history: readonly string[] = [];
  /** `$0` */
  name = 'bash';
  positional: readonly string[] = [];
  /** The functions and sourced files that are running, innermost first. */
  frames: readonly { readonly name: string; readonly file: string; readonly line: number }[] = [];
  exitCode = 0;
  /** That of the last `$(...)`, which is the exit code of a bare assignment. */
  substitutionExitCode = 0;
  line = 0;
  command = '';
  processId = 1000 + Math.floor(Math.random() * 30_000);
  lastJobId?: number;
  startedAt = Date.now();
  isInteractive = false;
  loopDepth = 0;
  /** Above 0 within a condition, where `set -e` and the ERR trap do not apply. */
  conditionDepth = 0;
  /** Where `getopts` is within a word of several flags. */
  flagOffset = 1;
  /** What closes each `<(...)` and `>(...)` that is open. */
  cleanUps: (() => Promise<unknown>)[] = [];

  constructor(launch: Omit<Launch, 'environment'>, variables: Variables, executor: Executor) {
    this.system = launch.system;
    this.directory = launch.directory;
    this.descriptors = launch.descriptors;
    this.signal = launch.signal;
    this.depth = launch.depth;
    this.variables = variables;
    this.executor = executor;
  }

  subshell(): Bash {
    const variables = this.variables.copy();
    return Object.assign(new Bash(this, variables, this.executor), this, {
      variables,
      functions: new Map(this.functions),
      aliases: new Map(this.aliases),
      options: new Set(this.options),
      traps: new Map(this.options.has('errtrace') ? [...this.traps].filter(([name]) => name === 'ERR') : []),
      jobs: [...this.jobs],
      directoryStack: [...this.directoryStack],
      cleanUps: [],
      isInteractive: false,
    });
  }

  /** What a program that starts now inherits. */
  get launch(): Launch {
    const { system, directory, descriptors, signal, depth } = this;
    let known: Map<string, string> | undefined;
    const environment = (): Map<string, string> => (known ??= this.#environment());
    return {
      system,
      directory,
      descriptors,
      signal,
      depth,
      // Most built-ins never look at it.
      get environment() {
        return environment();
      },
    };
  }

  /** The shell's own streams and files, for a built-in or a complaint. */
  process(words: readonly string[] = []): Process {
    const { frames, isInteractive, line } = this;
    const place =
      frames.length === 0 && isInteractive ? 'bash' : `${frames[0]?.file ?? this.name}: line ${line}`;
    return new Process([words.length > 0 ? `${place}: ${words[0]}` : place, ...words.slice(1)], this.launch);
  }

  redirect(descriptor: number, stream: ReturnType<Descriptors['get']>): void {
    const descriptors = new Map(this.descriptors);
    if (stream) descriptors.set(descriptor, stream);
    else descriptors.delete(descriptor);
    this.descriptors = descriptors;
  }

  #environment(): Map<string, string> {
    const environment = this.variables.exported();
    for (const [name, { source, isExported }] of this.functions)
      if (isExported) environment.set(`BASH_FUNC_${name}%%`, source);
    return environment;
  }
}
