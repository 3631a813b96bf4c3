import type { ByteSink, FileWriter } from '../engine/file-formats.ts';
import type { Field } from '../engine/values.ts';

export interface ExportTarget {
  readonly sink: ByteSink;
  /** Hears of anything that had to be written otherwise than the user would expect, perhaps many times. */
  readonly note: (message: string) => void;
}

/** Starts a file. Its writer holds no more than a few batches, however many rows pass through. */
export type Exporter = (fields: readonly Field[], target: ExportTarget) => Promise<FileWriter>;
