import type { Bash } from './bash/bash.ts';
import type { Scope } from './bash/variables.ts';
import type { Disk } from './system/disk.ts';

/** What lasts from one command line to the next. It is plain data, so a new interpreter can carry on from it. */
export interface ShellState
  extends Pick<Bash, 'directory' | 'functions' | 'aliases' | 'options' | 'exitCode'> {
  readonly variables: Scope;
}

/** The programs that reach Hive, HDFS or the page. They run outside the interpreter, in `programs.ts`. */
export const PROGRAMS = ['hdfs', 'hadoop', 'hive', 'beeline', 'nano'] as const;

export interface ProgramCall {
  readonly name: (typeof PROGRAMS)[number];
  readonly args: readonly string[];
  readonly directory: string;
  readonly environment: ReadonlyMap<string, string>;
  /** Which of its streams are the user's terminal. */
  readonly onTerminal: { readonly stdin: boolean; readonly stdout: boolean; readonly stderr: boolean };
}

/** The process of such a program, which stays with the interpreter. */
export interface ProgramProcess {
  /** All of a local file, or of standard input for `-`. */
  read(path: string): Promise<Blob>;
  /** False once the reader of a pipe has gone. */
  write(stream: 'stdout' | 'stderr', data: string | Blob): Promise<boolean>;
  /** Runs a line in a subshell that shares the program's streams, and gives its exit code. */
  runShell(line: string): Promise<number>;
  stopShell(): Promise<void>;
  /** Resolves when the program is to stop. */
  stopped(): Promise<void>;
}

/** All that the interpreter can reach. Every call may cross to another thread. */
export interface Machine {
  readonly disk: Disk;
  print(stream: 'stdout' | 'stderr', bytes: Uint8Array): Promise<void>;
  /** A line that the user types for a command. Nothing at Ctrl+D, and false at Ctrl+C. */
  readTyped(isSecret: boolean): Promise<string | false | undefined>;
  runProgram(call: ProgramCall, process: ProgramProcess): Promise<number>;
}

export interface CommandLine {
  readonly text: string;
  /** Somebody is at the keyboard. */
  readonly hasTerminal: boolean;
  readonly history: readonly string[];
}

/** One login's bash. */
export interface Interpreter {
  /** False if the text stops within a quote, a here-document, a loop or the like. */
  isComplete(text: string): Promise<boolean>;
  commandNames(): Promise<string[]>;
  /** `state` is what the last run gave. */
  run(line: CommandLine, state: ShellState, machine: Machine, signal: AbortSignal): Promise<ShellState>;
}
