import { createStore } from 'zustand';
import { connectToCluster } from '../../browser/connect-cluster.ts';
import { type BridgeLink, bridgeClient } from '../../connection/cluster/bridge-client.ts';
import type { ClusterLogin } from '../../connection/cluster/hive-server.ts';
import type { LocalConnection } from '../../connection/connection.ts';
import { type Failure, failureOf } from '../../connection/failure.ts';
import { MAIN_SESSION } from '../../connection/queries.ts';
import type { ClusterAccess } from '../../shell/clients/host.ts';
import type { WorkbenchConnection } from '../../views/workbench/connection.ts';
import { mainSessionOf } from '../../views/workbench/session.ts';

/** In session storage, since each tab has its own. */
const SIDE_KEY = 'skep.side';

export type Side = 'browser' | 'cluster';

interface SidesState {
  readonly side: Side;
  readonly isConnecting: boolean;
  /** Why the cluster cannot be used just now. */
  readonly failure?: Failure;
  readonly needsLogin: boolean;
  readonly isAskingLogin: boolean;
}

/** The two places where a statement can run, and which of them is chosen. */
export class Sides {
  readonly server: string;
  readonly state = createStore<SidesState>(() => ({
    side: 'browser',
    isConnecting: false,
    needsLogin: false,
    isAskingLogin: false,
  }));
  readonly #link: BridgeLink;
  readonly #browser: WorkbenchConnection;
  #cluster?: WorkbenchConnection;

  constructor(local: LocalConnection, link: BridgeLink, server: string) {
    const access: ClusterAccess = {
      server,
      connect: async () =>
        (await import('../../connection/cluster/cluster-connection.ts')).clusterConnection(
          bridgeClient(link),
        ),
    };
    this.server = server;
    this.#link = link;
    this.#browser = { ...local, clusterAccess: access };
    // A reload must never move a tab to a server that it was not on.
    if (sessionStorage.getItem(SIDE_KEY) === server) this.choose('cluster');
  }

  connectionOf(side: Side): WorkbenchConnection {
    return side === 'cluster' ? this.#cluster! : this.#browser;
  }

  choose(side: Side): void {
    if (side === 'cluster' && !this.#cluster) {
      this.#cluster = this.#join();
      this.logIn({}).catch(() => {});
    }
    sessionStorage.setItem(SIDE_KEY, side === 'cluster' ? this.server : '');
    this.state.setState({ side });
  }

  logIn(login: ClusterLogin): Promise<void> {
    return this.#attempt(this.#cluster!.cluster!.control.logIn(MAIN_SESSION, login));
  }

  reconnect(): Promise<void> {
    return this.#attempt(this.#cluster!.cluster!.control.reconnect(MAIN_SESSION));
  }

  async #attempt(connecting: Promise<unknown>): Promise<void> {
    this.state.setState({ isConnecting: true });
    try {
      await connecting;
      this.state.setState({ failure: undefined, needsLogin: false });
      await mainSessionOf(this.#cluster!).refresh();
    } catch (error) {
      this.state.setState(({ needsLogin }) => ({ failure: failureOf(error), isAskingLogin: needsLogin }));
      throw error;
    } finally {
      this.state.setState({ isConnecting: false });
    }
  }

  /** The cluster's statements, results and catalogue, with this browser's worksheets and jobs. */
  #join(): WorkbenchConnection {
    const local = this.#browser;
    const remote = connectToCluster(this.#link);
    const { cluster: control, queries, results, catalog } = remote;
    remote.subscribe((event) => {
      if (event.kind === 'cluster')
        this.state.setState({ failure: event.trouble?.failure, needsLogin: event.trouble?.kind === 'login' });
      if (event.kind === 'status' && event.status === 'restarting')
        this.state.setState({ failure: { headline: `The session on ${this.server} has ended` } });
    });
    return {
      ...local,
      queries,
      results,
      catalog,
      cluster: { server: this.server, control, local, switchToBrowser: () => this.choose('browser') },
      subscribe(listener) {
        const stops = [
          local.subscribe(
            (event) => event.kind !== 'catalog' && event.kind !== 'table-contents' && listener(event),
          ),
          remote.subscribe((event) => event.kind === 'catalog' && listener(event)),
        ];
        return () => stops.forEach((stop) => stop());
      },
    };
  }
}
