import type { SharedItem } from '../../connection/sharing.ts';
import type { Table, UserFunction } from '../../engine/catalog.ts';
import type { FileStatus } from '../../engine/file-system.ts';

/** A file or folder to share. `origin` is where it lies now, if it is shared under another path. */
export interface SharedFile extends FileStatus {
  readonly origin?: string;
}

/** An item of the Share dialog, with what goes into the share if the item does. */
export interface Need extends Pick<SharedItem, 'id' | 'kind' | 'name' | 'status' | 'value'> {
  readonly files?: readonly SharedFile[];
  readonly table?: Table;
  /** Without a database it is temporary. A definition that is text is a Java class. */
  readonly function?: {
    readonly database?: string;
    readonly name: string;
    readonly definition: UserFunction | string;
  };
  /** The path as an earlier ADD FILE gave it. */
  readonly resource?: string;
}
