export interface StoredDocument<T = unknown> {
  readonly id: string;
  /** Changes with every save. */
  readonly version: string;
  readonly value: T;
}

/** `current` is what is stored now: what was just saved, or what another tab saved first. */
export interface SaveResult<T = unknown> {
  readonly saved: boolean;
  readonly current?: StoredDocument<T>;
}

/** The workbench's own state, on shelves such as `worksheets` and `jobs`. Views use it through `Shelf`. */
export interface Documents {
  /** In order of id. */
  list(shelf: string): Promise<StoredDocument[]>;
  get(shelf: string, id: string): Promise<StoredDocument | undefined>;
  /** Saves only if the stored version is still `version`; for a new document, that is `undefined`. */
  save(shelf: string, id: string, value: unknown, version: string | undefined): Promise<SaveResult>;
  remove(shelf: string, ids: readonly string[]): Promise<void>;
}
