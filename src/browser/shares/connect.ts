import type { LocalConnection } from '../../connection/connection.ts';
import { OPENED_SHARE } from '../../sharing/format/names.ts';
import type { OpenedShare } from '../../sharing/install.ts';
import { connectionOver, remote } from '../connect.ts';
import { EngineClient } from '../engine-client.ts';
import type { ShareOpening } from '../protocol.ts';

export interface ShareConnection {
  readonly connection: LocalConnection;
  readonly opened: OpenedShare;
}

/** Starts the engine on a share's workspace. Rejects with the cause if the share cannot be read or stored. */
export async function connectToShare(workspace: string, share: ShareOpening): Promise<ShareConnection> {
  const client = new EngineClient({ workspace, share });
  let isCodeHeld = true;
  const connection: LocalConnection = {
    ...connectionOver(client),
    share: {
      isCodeHeld: () => isCodeHeld,
      allowCode() {
        isCodeHeld = false;
        // Each time, since a worker that has been replaced holds it again. The statement that follows tells of any failure.
        remote(client, 'code').allow().catch(console.warn);
      },
    },
  };
  try {
    const stored = await connection.documents.get(OPENED_SHARE.shelf, OPENED_SHARE.id);
    return { connection, opened: stored!.value as OpenedShare };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
