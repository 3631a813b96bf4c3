import { expect, it } from 'vitest';
import { localConnection } from '../../connection/local/local-connection.ts';
import { Beeline } from '../../shell/clients/beeline.ts';
import { openWorkspace } from '../index.ts';
import { connectToServer } from './connect.ts';
import { mockServer } from './testing/clusters.ts';
import { counting } from './testing/mock-service.ts';

async function beeline(args: string[], server?: string) {
  let [output, messages] = ['', ''];
  const exitCode = await new Beeline({
    connection: await localConnection(await openWorkspace()),
    cluster: { server, connect: async (url) => connectToServer(url) },
    console: {
      print: async (text) => void (output += text),
      report: (message) => void (messages += `${message}\n`),
      interruptible: (work) => work(new AbortController().signal),
    },
    directory: '/',
    environment: new Map(),
    settings: new Map([['local.only', 'true']]),
  }).run(['--outputformat=csv2', '--showHeader=false', ...args]);
  return { exitCode, output, messages };
}

it('prints all the rows of a real server, and sends it nothing of the built-in one', async () => {
  const server = await mockServer();
  server.script.set('select', counting(2500));
  const { output, messages } = await beeline(['-u', server.url, '--hiveconf', 'a=1', '-e', 'select']);
  expect(output).toBe(`${counting(2500).rows!.join('\n')}\n`);
  expect(messages).toMatch(/Connected to: Mock Hive \(version 1\).*2,500 rows selected/s);
  expect([server.statements, server.sessions.size]).toEqual([['SET a=1', 'select'], 0]);
});

it('runs nothing on the built-in engine after a login has failed', async () => {
  const server = await mockServer({ transport: 'sasl', login: 'amy:right' });
  const { exitCode, output, messages } = await beeline([
    '--force',
    '-e',
    `!connect ${server.url} amy hunter2\nselect 1`,
  ]);
  expect([exitCode, output]).toEqual([2, '']);
  expect(messages).toMatch(/refused the user or the password.*No current connection/s);
  expect(messages).not.toContain('hunter2');
});

it('reaches only the configured server, and says where other addresses lead', async () => {
  const [configured, other] = [await mockServer(), await mockServer()];
  const { output, messages } = await beeline(
    ['-S', '-u', other.url, '-e', 'select 1'],
    `127.0.0.1:${configured.port}`,
  );
  expect(output).toBe('1\n');
  expect(messages).toMatch(/built-in Hive. Nothing is sent to the cluster/);
  expect([...configured.statements, ...other.statements]).toEqual([]);
});
