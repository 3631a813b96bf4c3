import type { CAUSES } from '../causes.ts';

/** A mistake that earns a note, beside work that is nearly the same and does not. Each runs in a fresh workspace. */
export interface Case {
  /** By path. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  readonly setup?: string;
  /** A script whose last statement earns the note. */
  readonly raises: string;
  /** A part of the note's message. */
  readonly says?: string;
  /** A script that earns no such note after `setup`, or other contents for the files, with which `raises` earns none. */
  readonly nearMiss: string | Case['files'];
  /** The rows after the fix, with `|` between cells. There is a fix if and only if these are given. */
  readonly fixed?: readonly string[];
  /** The script that gives those rows. Without it, the last statement of `raises` does. */
  readonly check?: string;
}

/** At least one case for each cause under some of the manual's headings. */
export type Cases<Heading extends keyof typeof CAUSES, Elsewhere extends string = never> = Record<
  Exclude<{ [Each in Heading]: keyof (typeof CAUSES)[Each] }[Heading], Elsewhere>,
  readonly [Case, ...Case[]]
>;

export const COMMAS = "row format delimited fields terminated by ','";
export const CSV = "row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'";
