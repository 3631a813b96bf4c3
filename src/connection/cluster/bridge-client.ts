import { BRIDGE_PATH, type BridgeAnswer, type ClusterDescription, PAGE_HEADER } from './bridge-protocol.ts';
import { ClusterError, type HiveServer } from './hive-server.ts';

/** All that a page or its worker needs to call the bridge. */
export interface BridgeLink {
  /** The address of the site. */
  readonly site: string;
  readonly token: string;
  readonly page: string;
}

interface BridgeClient extends HiveServer {
  describe(): Promise<ClusterDescription>;
  /** Closes the page's sessions. It is delivered even if the page is closing. */
  leave(): Promise<void>;
}

export function bridgeClient(link: BridgeLink): BridgeClient {
  const method =
    <T>(name: keyof BridgeClient) =>
    (...args: unknown[]): Promise<T> =>
      call(link, name, args) as Promise<T>;
  return {
    describe: method('describe'),
    leave: method('leave'),
    open: method('open'),
    start: method('start'),
    poll: method('poll'),
    fetch: method('fetch'),
    cancel: method('cancel'),
    release: method('release'),
    close: method('close'),
  };
}

/** The bridge itself puts a time limit on each call to the cluster. */
async function call({ site, token, page }: BridgeLink, name: string, args: unknown[]): Promise<unknown> {
  const answer = await fetch(new URL(BRIDGE_PATH + name, site), {
    method: 'POST',
    // A browser sets Origin itself, and ignores this one.
    headers: { Authorization: `Bearer ${token}`, Origin: new URL(site).origin, [PAGE_HEADER]: page },
    body: JSON.stringify(args),
    keepalive: name === 'leave',
  })
    .then((response): Promise<BridgeAnswer> | BridgeAnswer =>
      response.ok ? response.json() : refusal(response.status),
    )
    .catch(
      (): BridgeAnswer => ({
        trouble: 'lost',
        failure: {
          headline: 'The connection to skep serve was lost',
          explanation: 'Check that it is still running.',
        },
      }),
    );
  if ('trouble' in answer) throw new ClusterError(answer.trouble, answer.failure);
  return answer.value;
}

function refusal(status: number): BridgeAnswer {
  if (status === 413)
    return { trouble: 'refused', failure: { headline: 'The statement is too long to send' } };
  return {
    trouble: 'unreachable',
    failure: {
      headline: `skep serve refused this page (HTTP ${status})`,
      explanation: 'Each start of skep serve --hiveserver2 prints a new link. Open the latest.',
    },
  };
}
