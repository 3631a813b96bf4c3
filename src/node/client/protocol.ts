import type { MessagePort } from 'node:worker_threads';
import type { Completion, Prompt } from '../../shell/console.ts';
import type { ImportFlags } from '../import-files.ts';

export type ClientName = 'hive' | 'beeline';

export interface WorkspaceFlags extends ImportFlags {
  /** A directory. Without one, all is forgotten at the end. */
  readonly workspace?: string;
}

/** What the client's thread is started with. */
export interface ClientJob {
  readonly name: ClientName;
  readonly args: readonly string[];
  readonly flags: WorkspaceFlags;
  /** Leads to the main thread's `Streams`. */
  readonly streams: MessagePort;
  /** The client's thread answers here as a `ClientControl`. */
  readonly control: MessagePort;
}

/** The standard streams, which only the main thread has. */
export interface Streams {
  print(text: string): Promise<void>;
  report(message: string): void;
  /** `null` after Ctrl-C, and nothing at the end of the input. */
  readLine(prompt: Omit<Prompt, 'complete'>): Promise<string | null | undefined>;
  /** All of standard input. */
  readInput(): Promise<Uint8Array<ArrayBuffer>>;
  finish(exitCode: number): void;
}

export interface ClientControl {
  /** Stops the running statement. False if none is running, or it has been told to stop already. */
  interrupt(): boolean;
  complete(beforeCursor: string): Promise<Completion | undefined>;
}
