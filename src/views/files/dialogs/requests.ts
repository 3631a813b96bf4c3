import { create } from 'zustand';
import type { NameClash } from '../../../connection/files.ts';
import type { DeletionSummary, FileStatus } from '../../../engine/file-system.ts';
import { useNavigation } from '../../workbench/navigation.ts';

type Entries = readonly FileStatus[];

export interface Clash {
  /** Paths, or such as `Table default.sales`. */
  readonly taken: readonly string[];
  readonly isRestore?: boolean;
  readonly proceed: (clash: NameClash) => Promise<void>;
}

/** A question to the user, which a dialog asks. */
export type Request =
  | { readonly kind: 'go'; readonly path: string }
  | { readonly kind: 'upload' | 'new-folder' | 'new-file' | 'empty-trash'; readonly directory: string }
  | {
      readonly kind: 'rename' | 'permissions' | 'delete' | 'copy' | 'move' | 'concatenate';
      readonly entries: Entries;
    }
  | {
      readonly kind: 'purge';
      readonly deletions: readonly DeletionSummary[];
    }
  | ({ readonly kind: 'clash' } & Clash);

export const useRequest = create<{ readonly request?: Request }>(() => ({}));

// A question is about the place where it was asked, so it ends with Back and with any other way of leaving.
useNavigation.subscribe(() => useRequest.setState({ request: undefined }));

export function ask(request: Request): void {
  useRequest.setState({ request });
}

/** The answer to one question may already have raised the next, which stays. */
export function dismiss(request: Request): void {
  if (useRequest.getState().request === request) useRequest.setState({ request: undefined });
}
