import type { BridgeLink } from '../connection/cluster/bridge-client.ts';
import type { ClusterConnection } from '../connection/cluster/cluster-connection.ts';
import type { Connection } from '../connection/connection.ts';
import { execute, remote } from './connect.ts';
import { EngineClient } from './engine-client.ts';

/** The cluster behind the bridge. Its rows are held, sorted and exported in a worker, as the built-in engine's are. */
export function connectToCluster(bridge: BridgeLink): Connection & Pick<ClusterConnection, 'cluster'> {
  const client = new EngineClient({ workspace: 'cluster', bridge });
  return {
    queries: remote(client, 'queries', {
      execute: async (...args) => ({ ...(await execute(client, ...args)), isOnCluster: true }),
    }),
    results: remote(client, 'results'),
    catalog: remote(client, 'catalog'),
    cluster: remote(client, 'cluster'),
    subscribe: (listener) => client.subscribe(listener),
  };
}
