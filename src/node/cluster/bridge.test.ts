import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { bridgeClient } from '../../connection/cluster/bridge-client.ts';
import { clusterConnection } from '../../connection/cluster/cluster-connection.ts';
import { scratchDirectories } from '../testing/scratch.ts';
import { serveWithBridge } from './serve.ts';
import { mockServer } from './testing/clusters.ts';

const scratch = scratchDirectories();

async function bridge(host = '127.0.0.1') {
  const server = await mockServer({ transport: 'sasl' });
  const directory = scratch();
  writeFileSync(join(directory, 'index.html'), 'the site');
  const { url, close } = await serveWithBridge(directory, `${server.url};user=amy;password=hunter2`, {
    port: 0,
    host,
  });
  onTestFinished(close);
  const { origin, searchParams } = new URL(url);
  const token = searchParams.get('token')!;
  async function statusOf({ method = 'POST', path = '/bridge/open', body = '[{}]', ...changed }) {
    const headers = Object.entries({ origin, authorization: `Bearer ${token}`, ...changed }).filter(
      ([, value]) => value,
    );
    const sent = request(origin + path, { method, headers: Object.fromEntries(headers) });
    const [response] = await once(sent.end(method === 'POST' ? body : undefined), 'response');
    return response.resume().statusCode;
  }
  return { server, close, statusOf, clientOf: (page: string) => bridgeClient({ site: origin, token, page }) };
}

it.each([
  ['no token', { authorization: '' }, 401],
  ['a wrong token', { authorization: `Bearer ${'x'.repeat(32)}` }, 401],
  ['no origin', { origin: '' }, 403],
  ['another origin', { origin: 'http://other.invalid' }, 403],
  ['another port as origin', { origin: 'http://127.0.0.1:1' }, 403],
  ['another host name', { host: 'other.invalid', origin: 'http://other.invalid' }, 403],
  ['the site under another host name', { method: 'GET', path: '/', host: 'other.invalid' }, 403],
  ['a GET', { method: 'GET' }, 405],
  ['a preflight', { method: 'OPTIONS' }, 405],
  ['an unknown call', { path: '/bridge/constructor' }, 400],
  ['a login with an address', { body: '[{"host":"other.invalid"}]' }, 400],
  ['broken JSON', { body: '[{' }, 400],
  ['a huge body', { 'content-length': '99999999' }, 413],
])('refuses %s, and tells the cluster nothing', async (_, change, status) => {
  const { server, statusOf } = await bridge();
  expect(await statusOf(change)).toBe(status);
  expect(server.logins).toEqual([]);
  expect(await statusOf({})).toBe(200);
  expect(server.logins).toEqual(['amy:hunter2']);
});

it('listens on loopback only', async () => {
  await expect(bridge('0.0.0.0')).rejects.toThrow('only on this machine');
});

it('carries exact values and errors, and never the password', async () => {
  const { server, clientOf } = await bridge();
  server.script.set('select', { columns: ['n bigint', 'x double'], rows: [[2n ** 53n + 1n, Infinity]] });
  server.script.set('wrong', { error: 'No' });
  const client = clientOf('page');
  const { cluster, queries } = clusterConnection(client);
  expect(JSON.stringify([await client.describe(), await cluster.logIn('main', {})])).not.toContain('hunter2');
  expect((await queries.execute('main', 'select')).result!.firstRows).toEqual([
    ['9007199254740993', 'Infinity'],
  ]);
  expect((await queries.execute('main', 'wrong')).failure).toMatchObject({ headline: 'No', code: 10_001 });
});

it("closes a page's sessions when it leaves, and all at the end", async () => {
  const { server, clientOf, close } = await bridge();
  for (const page of ['first', 'first', 'second']) await clientOf(page).open({});
  await clientOf('first').leave();
  expect(server.sessions.size).toBe(1);
  await close();
  expect(server.sessions.size).toBe(0);
});
