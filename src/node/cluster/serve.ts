import { TOKEN_PARAMETER } from '../../connection/cluster/bridge-protocol.ts';
import { HiveError } from '../../engine/errors.ts';
import { serveSite } from '../server.ts';
import { parseAddress } from './address.ts';
import { Bridge } from './bridge.ts';

const LOOPBACK = ['127.0.0.1', '::1', 'localhost'];

/** Serves the site with a bridge to one HiveServer2. `url` holds the token; `close` ends the cluster's sessions. */
export async function serveWithBridge(
  directory: string,
  jdbcUrl: string,
  options: { port: number; host: string },
): Promise<{ url: string; close: () => Promise<void> }> {
  if (!LOOPBACK.includes(options.host)) {
    throw new HiveError('With --hiveserver2, Skep listens only on this machine', {
      explanation: 'Leave out --host. To work from another machine, forward the port with ssh -L.',
    });
  }
  const bridge = new Bridge(parseAddress(jdbcUrl, process.env.SKEP_PASSWORD));
  const { server, url } = await serveSite(directory, options, bridge.handle);
  return {
    url: `${url}?${TOKEN_PARAMETER}=${bridge.token}`,
    async close() {
      server.close();
      await bridge.close();
      server.closeAllConnections();
    },
  };
}
