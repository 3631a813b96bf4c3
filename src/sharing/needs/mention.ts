import type { Span } from '../../engine/errors.ts';

/**
 * What a statement does with a table, a function or a database. `ensures` is CREATE ... IF NOT EXISTS, `fills`
 * adds rows, and `registers` adds partitions.
 */
export type Use = 'reads' | 'creates' | 'ensures' | 'drops' | 'fills' | 'registers';

export interface NameMention {
  readonly kind: 'table' | 'function';
  readonly database: string;
  readonly name: string;
  readonly use: Use;
}

export interface DatabaseMention {
  readonly kind: 'database';
  readonly database: string;
  readonly use: Use;
  readonly span: Span;
}

export interface PathMention {
  readonly kind: 'path';
  /** Resolved. It may be a pattern. */
  readonly path: string;
  /**
   * - `reads`: all that is below it matters.
   * - `lists`: only what is directly in it does.
   * - `writes`: the statement makes the file, or the folder with all that it holds.
   * - `makes-folder`: it makes the folder, empty.
   * - `receives`: `sources` are copied or moved to it, or into it if it is a folder.
   */
  readonly use: 'reads' | 'lists' | 'writes' | 'makes-folder' | 'receives';
  readonly sources?: readonly string[];
  /** Where the statement takes the file: to a path, or into a table and perhaps a partition's folder. */
  readonly movesTo?:
    | string
    | { readonly database: string; readonly name: string; readonly partition: string };
  readonly span: Span;
  /** How it is written: as a string of HiveQL, or as a word of a command. */
  readonly form: 'string' | 'word';
  /** It starts in the user's home. */
  readonly isRelative: boolean;
}

/** Something outside a statement that it names. Spans are offsets in its text, with the variables filled in. */
export type Mention = NameMention | DatabaseMention | PathMention | { readonly kind: 'transform' };

/** What gives a statement's names and paths their meaning. */
export interface Place {
  readonly database: string;
  /** Where relative paths start, in HDFS and on the local disk. */
  readonly home: string;
  readonly localHome: string;
}
