/** The files of Pyodide that Python needs, and those of `runtime/`. */
export const PYODIDE_FILES = [
  'pyodide.js',
  'pyodide.asm.js',
  'pyodide.asm.wasm',
  'pyodide-lock.json',
  'python_stdlib.zip',
] as const;
export const OWN_FILES = [
  'seal.js',
  'guest.js',
  'launcher.py',
  'python2_syntax.py',
  'python2_library.py',
] as const;

export type RuntimeFile = (typeof PYODIDE_FILES)[number] | (typeof OWN_FILES)[number];

/** Bytes that the process can read. `source` is their place in `ThreadStart.sources`. */
export interface Content {
  readonly source: number;
  readonly size: number;
}

/** All that a Python process is told. It crosses into the sealed realm as JSON. */
export interface PythonJob {
  readonly name: string;
  readonly args: readonly string[];
  readonly directory: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly seed: number;
  readonly isTerminal: boolean;
  readonly maxMemoryBytes: number;
  readonly maxWrittenBytes: number;
  /** The runtime's files by name and, once there is one, the `snapshot` of a Python that has started. */
  readonly runtime: Readonly<Record<string, Content>>;
  readonly disk: readonly { path: string; mode: number; modified: number; content?: Content }[];
  /** Standard input: all of it, or else the lines typed so far, of which an empty one is Ctrl+D. */
  readonly input?: Content;
  readonly typed?: readonly Content[];
}

/** What a process tells. `snapshot`, `stdout`, `stderr` and `file` come with bytes. */
export type Report =
  | { readonly kind: 'snapshot' | 'stdout' | 'stderr' | 'wants-line' }
  | { readonly kind: 'file' | 'directory' | 'removed'; readonly path: string }
  | { readonly kind: 'mode'; readonly path: string; readonly mode: number }
  | { readonly kind: 'warning' | 'failed'; readonly text: string }
  | { readonly kind: 'exit'; readonly exitCode: number; readonly inputRead: number };

/** All that the sealed realm can ask of its thread. */
export interface GuestHost {
  /** Runs one of `ThreadStart.scripts`. */
  load(name: string): void;
  /** Fills the target. */
  read(source: number, offset: number, target: Uint8Array): void;
  /** A `Report` as JSON. */
  send(report: string, bytes?: Uint8Array): void;
  decode(bytes: Uint8Array): string;
  randomBase64(size: number): string;
  now(): number;
}

export interface ThreadStart {
  /** A `PythonJob` as JSON. */
  readonly job: string;
  readonly scripts: Readonly<Record<string, string>>;
  readonly sources: readonly (() => Promise<Blob>)[];
}

export interface ThreadMessage {
  readonly report: string;
  readonly bytes?: Uint8Array<ArrayBuffer>;
}

/** What the page and Node each give as `#python-host`. */
export interface PythonHost {
  readRuntimeFile(name: RuntimeFile): Promise<Blob>;
  /** Gives a function that ends the thread, whatever it is doing. */
  startThread(start: ThreadStart, onMessage: (message: ThreadMessage) => void): Promise<() => void>;
}

export function failureMessage(text: string): ThreadMessage {
  return { report: JSON.stringify({ kind: 'failed', text } satisfies Report) };
}
