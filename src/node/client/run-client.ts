import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { isatty } from 'node:tty';
import type { ClusterConnection } from '../../connection/cluster/cluster-connection.ts';
import { localConnection } from '../../connection/local/local-connection.ts';
import { HiveError } from '../../engine/errors.ts';
import { Workspace } from '../../engine/running.ts';
import { MemoryStore } from '../../engine/store.ts';
import { decodeFile } from '../../engine/values.ts';
import { Beeline } from '../../shell/clients/beeline.ts';
import { BEELINE_DISPLAY } from '../../shell/clients/display.ts';
import { HiveCli } from '../../shell/clients/hive-cli.ts';
import { parseClientOptions } from '../../shell/clients/options.ts';
import type { Console } from '../../shell/console.ts';
import { DiskStore } from '../disk-store.ts';
import { systemTimeZone } from '../../engine/values.ts';
import { NODE_HOST } from '../host.ts';
import { enginePath, RealDisk } from '../real-disk.ts';
import { TemporaryFiles } from '../temporary-files.ts';
import type { ClientJob, Streams } from './protocol.ts';

const CLIENTS = { hive: HiveCli, beeline: Beeline };

/** Runs `hive` or `beeline` with the real disk as LOCAL. Gives the exit code. */
export async function runClient(
  { name, args, flags }: ClientJob,
  console: Console,
  readInput: Streams['readInput'],
): Promise<number> {
  const store =
    flags.workspace === undefined
      ? new MemoryStore(new TemporaryFiles(tmpdir()))
      : await DiskStore.open(flags.workspace);
  const workspace = await Workspace.open({
    ...NODE_HOST,
    timeZone: systemTimeZone(),
    store,
    localDisk: (transaction) => new RealDisk(transaction),
  });
  const connection = await localConnection(workspace);
  try {
    if (flags.import) {
      const { silent } = parseClientOptions(args, BEELINE_DISPLAY).display;
      await (await import('../import-files.ts')).importFiles(
        workspace,
        { ...flags, silent },
        { ...console, readInput },
      );
    }
    return await new CLIENTS[name]({
      connection,
      cluster: { connect: (url) => connect(url, args) },
      console,
      directory: enginePath(process.cwd()),
      environment: new Map(Object.entries(process.env as Record<string, string>)),
      readInput: async () => (isatty(0) ? undefined : decodeFile(await readInput(), 'The input')),
      readFile: readScript,
      runShell: refuseShell,
    }).run(args);
  } finally {
    await connection.close();
  }
}

/** A script may be somebody else's, so SKEP_PASSWORD goes only to the server that the command line names. */
async function connect(url: string, args: readonly string[]): Promise<ClusterConnection> {
  const { connectToServer } = await import('../cluster/connect.ts');
  return connectToServer(url, args.includes(url) ? process.env.SKEP_PASSWORD : undefined);
}

function readScript(path: string): Promise<Uint8Array> {
  return readFile(path).catch((error: Error) => {
    throw new HiveError(`Could not open input file for reading. (${error.message})`);
  });
}

/** A script may be somebody else's, and nobody expects HiveQL to start programs. */
async function refuseShell(line: string): Promise<number> {
  throw new HiveError(`The skep command starts no other programs: ${line}`, {
    explanation: 'Run it in your own shell. For HDFS, write dfs -ls; in place of hdfs dfs -ls.',
  });
}
