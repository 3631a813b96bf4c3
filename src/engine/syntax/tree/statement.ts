import type { AlterStatement } from './alter.ts';
import type { CreateStatement, ResourceType } from './create.ts';
import type { DropStatement } from './drop.ts';
import type { Name, QualifiedName, Spanned } from './name.ts';
import type { Query } from './query.ts';
import type { DescribeStatement, ShowStatement } from './show.ts';
import type { PartitionSpec } from './table.ts';
import type { WriteStatement } from './write.ts';

export type Statement =
  | QueryStatement
  | WriteStatement
  | CreateStatement
  | AlterStatement
  | DropStatement
  | ShowStatement
  | DescribeStatement
  | Explain
  | Use
  | Analyze
  | Repair
  | Command
  | Unsupported;

export interface QueryStatement extends Spanned {
  readonly kind: 'query';
  readonly query: Query;
}

export interface Explain extends Spanned {
  readonly kind: 'explain';
  /** `extended`, `formatted`, `dependency` and so on, in lower case. */
  readonly options: readonly string[];
  readonly statement: Statement;
}

export interface Use extends Spanned {
  readonly kind: 'use';
  readonly database: Name;
}

export interface Analyze extends Spanned {
  readonly kind: 'analyze';
  readonly table: QualifiedName;
  readonly partition?: PartitionSpec;
  /** FOR COLUMNS; empty when it names none, which means all. */
  readonly columns?: readonly Name[];
  readonly noScan: boolean;
}

/** MSCK. Without REPAIR it only reports. */
export interface Repair extends Spanned {
  readonly kind: 'repair';
  readonly table: QualifiedName;
  readonly repair: boolean;
  readonly mode: 'add' | 'drop' | 'sync';
}

/** What Hive's shell handles itself: the rest of the line is plain text, not HiveQL. */
export type Command = Spanned &
  /** `SET` has no key and `SET key` no value. A key keeps its prefix, as in `hivevar:x`. */
  (
    | { readonly kind: 'set'; readonly key?: string; readonly value?: string }
    /** `SET -v`. */
    | { readonly kind: 'set-verbose' }
    | { readonly kind: 'reset'; readonly keys: readonly string[] }
    | { readonly kind: 'source'; readonly path: string }
    | {
        readonly kind: 'resource';
        readonly action: 'add' | 'list' | 'delete';
        readonly type: ResourceType;
        readonly paths: readonly string[];
      }
    /** `dfs -ls /` and `!ls`; `line` is what follows `dfs` or `!`. */
    | { readonly kind: 'dfs' | 'shell'; readonly line: string }
    /** RELOAD FUNCTION. */
    | { readonly kind: 'reload' }
  );

/** HiveQL that Skep knows by its first words and does not run, such as GRANT. */
export interface Unsupported extends Spanned {
  readonly kind: 'unsupported';
  /** Those words, in capitals. */
  readonly feature: string;
  /** A script can do without it, so it earns a note and not an error. */
  readonly isSkipped: boolean;
}
