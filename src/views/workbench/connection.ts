import { createContext, use } from 'react';
import type { ClusterControl } from '../../connection/cluster/cluster-connection.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import type { ClusterAccess } from '../../shell/clients/host.ts';

/** The side that the user has chosen. On a cluster, `queries`, `results` and `catalog` are its own, and the rest this browser's. */
export interface WorkbenchConnection extends LocalConnection {
  /** Present on either side if there is a cluster to choose. */
  readonly clusterAccess?: ClusterAccess;
  /** Present if this is the cluster. */
  readonly cluster?: {
    /** `host:port` */
    readonly server: string;
    readonly control: ClusterControl;
    readonly local: WorkbenchConnection;
    readonly switchToBrowser: () => void;
  };
}

export const ConnectionContext = createContext<WorkbenchConnection | undefined>(undefined);

export function useConnection(): WorkbenchConnection {
  return use(ConnectionContext)!;
}

/** State that belongs to one side and outlives the views that show it: made once, at first use. */
export function perConnection<T>(
  create: (connection: WorkbenchConnection) => T,
): (connection: WorkbenchConnection) => T {
  const made = new WeakMap<WorkbenchConnection, T>();
  return (connection) => {
    if (!made.has(connection)) made.set(connection, create(connection));
    return made.get(connection)!;
  };
}

/** As `perConnection`, for what both sides share. */
export function perWorkspace<T>(
  create: (connection: WorkbenchConnection) => T,
): (connection: WorkbenchConnection) => T {
  const find = perConnection(create);
  return (connection) => find(connection.cluster?.local ?? connection);
}
