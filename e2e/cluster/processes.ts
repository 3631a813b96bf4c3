import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';

const THRIFT_SERVER = '../shared/real-hive/thrift-server';
const PARAMETERS = { nosasl: ';auth=noSasl', plain: '', http: ';transportMode=http;httpPath=cliservice' };

export interface Running {
  readonly url: string;
  readonly pid: number;
  stop(): Promise<void>;
}

/** Gives the first line that matches, and goes on reading so that the process never blocks. */
function lineOf(child: ChildProcess, output: Readable, pattern: RegExp): Promise<string> {
  const lines: string[] = [];
  return new Promise((resolve, reject) => {
    createInterface(output).on('line', (line) => (pattern.test(line) ? resolve(line) : lines.push(line)));
    child
      .on('error', reject)
      .on('exit', () => reject(new Error(`It ended before it was up:\n${lines.slice(-20).join('\n')}`)));
  });
}

/** However the tests end, the process ends with them. */
function stopper(child: ChildProcess): () => Promise<void> {
  const kill = (): boolean => child.kill();
  const ended = once(child, 'exit').finally(() => process.off('exit', kill));
  process.on('exit', kill);
  return async () => {
    kill();
    await ended;
  };
}

/** Spark's HiveServer2, with an empty warehouse. Stopping it kills the JVM outright. */
export async function startThriftServer(port: number, mode: keyof typeof PARAMETERS): Promise<Running> {
  const child = spawn(THRIFT_SERVER, [String(port), mode], { stdio: ['ignore', 'ignore', 'pipe'] });
  const stop = stopper(child);
  await lineOf(child, child.stderr, /HiveThriftServer2 started/);
  // It says so a moment before it listens.
  while (!(await accepts(port))) {
    if (child.exitCode !== null) throw new Error('The server ended before it listened');
    await setTimeout(100);
  }
  return { url: `jdbc:hive2://127.0.0.1:${port}/${PARAMETERS[mode]}`, pid: child.pid!, stop };
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** The built `skep serve`, on a free port. Its `url` is the link that it prints. */
export async function startBridge(jdbcUrl: string): Promise<Running> {
  const args = ['dist/node/cli.js', 'serve', '--port', '0', '--hiveserver2', jdbcUrl];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const stop = stopper(child);
  const line = await lineOf(child, child.stdout, /^Skep is at /);
  return { url: line.split(' ').at(-1)!, pid: child.pid!, stop };
}
