import type { ProxyMarked } from 'comlink';
import type { Assistant } from '../assist/assistant.ts';
import type { ListFiles } from '../assist/completion/paths.ts';
import type { CatalogSnapshot } from '../connection/catalog.ts';
import type { BridgeLink } from '../connection/cluster/bridge-client.ts';
import type { ClusterConnection } from '../connection/cluster/cluster-connection.ts';
import type { ConnectionEvent, LocalConnection } from '../connection/connection.ts';
import type { Failure } from '../connection/failure.ts';
import type { SessionState } from '../engine/running.ts';
import type { ShareSource } from '../sharing/install.ts';
import type { CodeHold } from './shares/code-hold.ts';

export type Services = Omit<LocalConnection, 'timeZone' | 'subscribe' | 'close'> &
  Pick<ClusterConnection, 'cluster'> & { readonly code: Pick<CodeHold, 'allow'> };
export type ServiceName = keyof Services;

export interface ShareOpening {
  /** What the workspace is filled with, if it is new. */
  readonly source: ShareSource;
  /** Nothing is stored, and no other tab is heard. */
  readonly isInMemory?: boolean;
}

export interface Opening {
  readonly workspace: string;
  /** Of the workspace's sessions; a cluster has its own. */
  readonly timeZone?: string;
  /** With this, the worker serves the cluster behind the bridge in place of a workspace. */
  readonly bridge?: BridgeLink;
  /** Present if the workspace is a share's. */
  readonly share?: ShareOpening;
  /** Where the worker before this one left off. */
  readonly sessions: ReadonlyMap<string, SessionState>;
  /** A Web Lock to hold for life, where there are any. */
  readonly lifeline: string;
}

export interface Call {
  readonly id: number;
  readonly service: ServiceName;
  readonly method: string;
  readonly args: readonly unknown[];
  /** A `Watch` cannot cross threads, so the worker puts its own after the arguments. */
  readonly watched: boolean;
}

/** Comlink would drop an error's own fields. */
export type Reply = { readonly value: unknown } | { readonly failure: Failure };

export interface EngineApi {
  open(opening: Opening): Promise<Reply>;
  call(call: Call): Promise<Reply>;
  /** It answers at once, which shows that the worker still hears messages. */
  stop(id: number): void;
  ping(): void;
  /** In place of `open`: this worker is to serve the editor. */
  openAssistant(catalog: CatalogSnapshot, listFiles: ListFiles): Promise<Assistant & ProxyMarked>;
}

/** Posted on the port that carries the replies, so that each arrives before the reply that follows it. */
export type Notice =
  | { readonly notice: 'progress'; readonly call: number; readonly progress: unknown }
  | { readonly notice: 'events'; readonly events: readonly ConnectionEvent[] }
  | { readonly notice: 'session'; readonly name: string; readonly state?: SessionState };
