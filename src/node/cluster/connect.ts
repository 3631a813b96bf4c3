import { type ClusterConnection, clusterConnection } from '../../connection/cluster/cluster-connection.ts';
import { parseAddress } from './address.ts';
import { ThriftClient } from './thrift-client.ts';

/** A connection from this process straight to a HiveServer2. */
export function connectToServer(url: string, password?: string): ClusterConnection {
  return clusterConnection(new ThriftClient(parseAddress(url, password)));
}
