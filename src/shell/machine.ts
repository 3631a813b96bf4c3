import type { Files } from '../connection/files.ts';

/** What lasts from one command line to the next. It is plain data, so a new interpreter can carry on from it. */
export interface ShellState {
  readonly directory: string;
  readonly variables: ReadonlyMap<string, string>;
  /** The source of each function, by name. */
  readonly functions: ReadonlyMap<string, string>;
  readonly exitCode: number;
}

/** The programs that reach Hive and HDFS. They run outside the interpreter. */
export const PROGRAMS = ['hdfs', 'hadoop', 'hive', 'beeline'] as const;

/** Where a command's output is going, as far as the command line shows. */
export interface Outlet {
  /** Straight to the screen. */
  readonly isTerminal?: boolean;
  /** Into `head`, which wants no more lines than this. */
  readonly lineLimit?: number;
}

export interface ProgramCall {
  readonly name: (typeof PROGRAMS)[number];
  readonly args: readonly string[];
  readonly directory: string;
  readonly environment: ReadonlyMap<string, string>;
  readonly input: Blob;
  readonly outlet: Outlet;
}

/** What has gone to the screen already is not in it. */
export interface ProgramResult {
  readonly exitCode: number;
  readonly output: Blob;
  readonly errors: string;
}

export const DISK_METHODS = [
  'stat',
  'list',
  'download',
  'write',
  'createFolder',
  'move',
  'copy',
  'delete',
  'setPermissions',
] as const;

export type Disk = Pick<Files, (typeof DISK_METHODS)[number]>;

/** All that the interpreter can reach. Every call may cross to another thread. */
export interface Machine {
  readonly disk: Disk;
  print(text: string): Promise<void>;
  printError(text: string): Promise<void>;
  runProgram(call: ProgramCall): Promise<ProgramResult>;
}

export interface Interpreter {
  /** False if the text stops within a quote, a here-document, a loop or the like. */
  isComplete(script: string): Promise<boolean>;
  commandNames(): Promise<string[]>;
  /** Once it is stopped, it asks nothing more of the machine. */
  run(script: string, state: ShellState, machine: Machine, signal?: AbortSignal): Promise<ShellState>;
}
