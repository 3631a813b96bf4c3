import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { serveSite } from './server.ts';
import { scratchDirectories } from './testing/scratch.ts';

const directory = scratchDirectories()();
const site = join(directory, 'site');
mkdirSync(join(site, 'assets'), { recursive: true });
for (const name of ['outside.txt', 'site/.hidden', 'site/index.html', 'site/assets/a-1234.js'])
  writeFileSync(join(directory, name), 'text '.repeat(1000));
const { server, url } = await serveSite(site, { port: 0, host: '127.0.0.1' });
afterAll(() => void server.close());

/** `fetch` would tidy the path before it is sent. */
async function request(path: string, headers = {}, method = 'GET'): Promise<IncomingMessage> {
  const [response] = await once(get(url, { path, headers, method, agent: false }), 'response');
  return response.resume();
}

it('serves assets compressed and for keeps', async () => {
  expect((await request('/assets/a-1234.js', { 'accept-encoding': 'gzip' })).headers).toMatchObject({
    'content-type': 'text/javascript; charset=utf-8',
    'content-encoding': 'gzip',
    'cache-control': 'public, max-age=31536000, immutable',
  });
});

it('has the page checked at each visit', async () => {
  const { headers } = await request('/');
  expect(headers).toMatchObject({ 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-cache' });
  expect((await request('/', { 'if-none-match': headers.etag })).statusCode).toBe(304);
});

it.each([
  ['/../outside.txt', 403],
  ['/%2e%2e/outside.txt', 403],
  ['/.hidden', 404],
  ['/assets/', 404],
  ['/nope.js', 404],
  ['/%', 400],
])('refuses %s', async (path, status) => expect((await request(path)).statusCode).toBe(status));

it('only reads', async () => expect((await request('/', {}, 'PUT')).statusCode).toBe(405));

it('says when its port is taken', async () => {
  await expect(serveSite(site, { port: Number(new URL(url).port), host: '127.0.0.1' })).rejects.toThrow(
    'is in use',
  );
});

it.each(['/', '/index.html', '/nope'])('lets no other page frame %s', async (path) => {
  expect((await request(path)).headers['content-security-policy']).toBe("frame-ancestors 'none'");
});

it('lets any page frame the embedded form, and nothing that only starts like it', async () => {
  const policyOf = async (path: string) => (await request(path)).headers['content-security-policy'];
  expect([await policyOf('/embed.html'), await policyOf('/embed.html?week=3')]).toEqual([
    undefined,
    undefined,
  ]);
  for (const path of ['/embed.html/../index.html', '/index.html?/embed.html'])
    expect(await policyOf(path)).toBe("frame-ancestors 'none'");
});
