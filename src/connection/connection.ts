import type { Catalog } from './catalog.ts';
import type { Trouble } from './cluster/hive-server.ts';
import type { Documents } from './documents.ts';
import type { Failure } from './failure.ts';
import type { Files } from './files.ts';
import type { History } from './history.ts';
import type { Imports } from './imports.ts';
import type { Maintenance } from './maintenance.ts';
import type { Queries } from './queries.ts';
import type { Results } from './results.ts';
import type { Sharing } from './sharing.ts';

/** All that a view may ask of any Hive, in this browser or on a cluster. Arguments and answers are plain data. */
export interface Connection {
  readonly queries: Queries;
  readonly results: Results;
  readonly catalog: Catalog;
  /** Returns the way to stop listening. */
  subscribe(listener: (event: ConnectionEvent) => void): () => void;
}

/** The built-in engine, which also has files, and keeps the workbench's own state. */
export interface LocalConnection extends Connection {
  readonly files: Files;
  readonly imports: Imports;
  readonly documents: Documents;
  readonly history: History;
  readonly maintenance: Maintenance;
  readonly sharing: Sharing;
  /** Present if the workspace is a share's. Its JavaScript and its scripts are held until `allowCode`. */
  readonly share?: { isCodeHeld(): boolean; allowCode(): void };
  /** That of a session which sets none. */
  readonly timeZone: string;
  /** Present if the workspace is a lab's. */
  readonly labEdition?: string;
  close(): Promise<void>;
}

/** Changes are told whoever made them, this tab or another. */
export type ConnectionEvent =
  | { readonly kind: 'files' }
  | { readonly kind: 'catalog' }
  /** A table's partitions or its counts of rows and files, which change with every INSERT. Its definition has not. */
  | { readonly kind: 'table-contents' }
  | { readonly kind: 'history' }
  | { readonly kind: 'documents'; readonly shelf: string; readonly ids: readonly string[] }
  /** Without a trouble, the cluster answers again. */
  | { readonly kind: 'cluster'; readonly trouble?: { readonly kind: Trouble; readonly failure: Failure } }
  | { readonly kind: 'status'; readonly status: ConnectionStatus };

/**
 * - `disk-full`: a write found no room. Reading and deleting still work, and a write that fits ends the state.
 * - `outdated`: a newer Skep has opened this workspace in another tab. Nothing is written until a reload.
 * - `restarting`: the engine died or was ended, and earlier results are gone. Calls wait until it is back.
 * - `closed`: the browser has closed or cleared the storage under this tab; every call rejects.
 * - `unavailable`: the engine or the browser's storage cannot be opened; every call rejects with the cause.
 */
export type ConnectionStatus = 'ready' | 'disk-full' | 'outdated' | 'restarting' | 'closed' | 'unavailable';
