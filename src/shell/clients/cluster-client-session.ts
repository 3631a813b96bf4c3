import type { ClusterConnection } from '../../connection/cluster/cluster-connection.ts';
import type { ClusterLogin } from '../../connection/cluster/hive-server.ts';
import type { ResultHandle, TextRow } from '../../connection/queries.ts';
import { ClientSession } from './client-session.ts';

/** A login to a real server, whose connection it owns. */
export class ClusterClientSession extends ClientSession {
  declare readonly connection: ClusterConnection;

  static async open(connection: ClusterConnection, login: ClusterLogin): Promise<ClientSession> {
    const session = new ClusterClientSession(connection);
    const { product, database } = await connection.cluster.logIn(session.name, login);
    return Object.assign(session, { product, database });
  }

  override async readRows(
    result: ResultHandle,
    consume: (rows: readonly TextRow[]) => Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    if (!result.hasMore) return super.readRows(result, consume, signal);
    await this.connection.readRows(result.id, consume, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
  }

  override close(): Promise<void> {
    return this.connection.close();
  }
}
