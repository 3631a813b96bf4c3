import type { ReactNode } from 'react';
import { forgetLaunchToken } from '../../browser/launch-token.ts';
import { bridgeClient } from '../../connection/cluster/bridge-client.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import { uniqueId } from '../../engine/store.ts';
import { notify } from '../../ui/notifications.ts';
import { Sides } from './sides.ts';
import { TwoSidedShell } from './TwoSidedShell.tsx';

/** The workbench with its cluster, or nothing if the bridge that gave the token is gone. */
export async function startWithCluster(local: LocalConnection, token: string): Promise<ReactNode> {
  const link = { site: new URL('.', location.href).href, token, page: uniqueId() };
  const bridge = bridgeClient(link);
  const description = await bridge.describe().catch(() => undefined);
  if (!description) {
    forgetLaunchToken();
    notify({
      tone: 'error',
      title: 'There is no cluster now, so statements run in this browser',
      detail: 'To use one, start skep serve --hiveserver2 and open the link that it prints.',
    });
    return undefined;
  }
  addEventListener('pagehide', () => void bridge.leave().catch(() => {}));
  return <TwoSidedShell sides={new Sides(local, link, description.server)} />;
}
