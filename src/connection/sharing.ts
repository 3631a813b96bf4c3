import type { Variables } from './queries.ts';
import type { Scope } from './scope.ts';
import type { Watch } from './watch.ts';

/** A worksheet, or a notebook as the text of its `.hql` file. */
export interface SharedDocument extends Scope {
  readonly kind: 'worksheet' | 'notebook';
  readonly title: string;
  readonly text: string;
  readonly variables: Variables;
}

export interface ShareRequest {
  readonly document: SharedDocument;
  /** The script runs on a cluster, so this browser's tables, files and settings are none of its. */
  readonly isOnCluster?: boolean;
  /** By the id of an item: whether it goes in. Any other item does if its `status` is `needed`. */
  readonly choices?: ReadonlyMap<string, boolean>;
}

/** Something that a script needs beside its text. */
export interface SharedItem {
  readonly id: string;
  readonly kind: 'table' | 'view' | 'file' | 'folder' | 'function' | 'setting' | 'variable';
  readonly name: string;
  /**
   * - `needed`: it goes in unless it is left out.
   * - `made`: the script makes it, so it stays out unless it is asked for.
   * - `missing`: the script names it, and it is not there.
   * - `secret`: it holds a password, and never goes in.
   */
  readonly status: 'needed' | 'made' | 'missing' | 'secret';
  /** The size of its files. */
  readonly bytes?: number;
  /** All its files are built-in samples, which go by name. */
  readonly isSample?: boolean;
  /** That of a setting or a variable. */
  readonly value?: string;
}

export interface ShareContents {
  readonly items: readonly SharedItem[];
  /** A password in the text goes as `***`. */
  readonly hidesPassword: boolean;
}

/** Where a copy goes when the workspace already uses its names. */
export interface Relocation {
  readonly databases: readonly (readonly [from: string, to: string])[];
  /** Its files lie below this folder of HDFS, and of the local disk. */
  readonly folder?: string;
}

/** A share is a script with all that it needs, as the bytes that a link or a file holds. */
export interface Sharing {
  describe(request: ShareRequest): Promise<ShareContents>;
  pack(request: ShareRequest, watch?: Watch<never>): Promise<Uint8Array>;
  /** Tells what `keep` would rename, and changes nothing. */
  planCopy(share: Uint8Array): Promise<Relocation>;
  /** Adds a share's tables and files in one step, replacing nothing. Gives the document that runs on them. */
  keep(share: Uint8Array): Promise<SharedDocument>;
}
