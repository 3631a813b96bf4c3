import type { Failure } from '../failure.ts';
import type { Trouble } from './hive-server.ts';

/** A call of `HiveServer` is a POST to this path and the method's name, with the arguments as a JSON array. */
export const BRIDGE_PATH = 'bridge/';

/** Names the page that calls. `leave` closes all its sessions. */
export const PAGE_HEADER = 'x-skep-page';

/** The link that `skep serve` prints has the token in this parameter. */
export const TOKEN_PARAMETER = 'token';

/** The answer to `describe`, which does not touch the cluster. */
export interface ClusterDescription {
  /** `host:port` */
  readonly server: string;
}

export type BridgeAnswer =
  { readonly value?: unknown } | { readonly trouble: Trouble; readonly failure: Failure };
