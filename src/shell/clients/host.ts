import type { ClusterConnection } from '../../connection/cluster/cluster-connection.ts';
import type { Connection } from '../../connection/connection.ts';
import type { Console } from '../console.ts';

/** The real servers that a client can reach. */
export interface ClusterAccess {
  /** If there is only one, its `host:port`. */
  readonly server?: string;
  connect(url: string): Promise<ClusterConnection>;
}

/** What `beeline` and `hive` need of the shell that starts them. */
export interface ClientHost {
  /** The built-in engine. */
  readonly connection: Connection;
  readonly cluster?: ClusterAccess;
  readonly console: Console;
  /** Who logs in, unless the command names somebody. */
  readonly user?: string;
  /** The working directory, where the relative paths of LOCAL start. */
  readonly directory: string;
  readonly environment: ReadonlyMap<string, string>;
  /** What every session starts with. */
  readonly settings?: ReadonlyMap<string, string>;
  /** Standard input, or nothing if that is the user at the console. */
  readonly readInput: () => Promise<string | undefined>;
  /** A file of the local disk. */
  readonly readFile: (path: string) => Promise<Uint8Array>;
  /** Runs a line of the shell, and gives its exit code. */
  readonly runShell: (line: string) => Promise<number>;
}
