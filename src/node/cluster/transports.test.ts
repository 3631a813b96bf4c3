import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchDirectories } from '../testing/scratch.ts';
import { connectToServer } from './connect.ts';
import { logIn, mockServer } from './testing/clusters.ts';

const scratch = scratchDirectories();

function selfSigned(name: string) {
  const directory = scratch();
  const [key, path] = [join(directory, 'key.pem'), join(directory, 'certificate.pem')];
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=mock'.split(' ');
  execFileSync('openssl', [...request, '-addext', `subjectAltName=${name}`, '-keyout', key, '-out', path], {
    stdio: 'pipe',
  });
  return { path, certificate: { key: readFileSync(key, 'utf8'), cert: readFileSync(path, 'utf8') } };
}

describe.each(['nosasl', 'sasl', 'http'] as const)('%s', (transport) => {
  it('keeps values exact, and columns of one name apart', async () => {
    const server = await mockServer({ transport });
    server.script.set('select', {
      columns: ['a bigint', 'a decimal(38,1)', 'a double', 'f float', 'b binary', 't boolean'],
      rows: [
        [2n ** 63n - 1n, `${'9'.repeat(37)}.5`, 0.5, 1.1, Buffer.from('é'), true],
        [-(2n ** 53n) - 1n, null, Number.NaN, null, null, null],
        [-1, '0.0', 1e30, -Infinity, Buffer.alloc(0), false],
      ],
    });
    const { result } = await (await logIn(server.url)).run('select');
    expect(result!.firstRows).toEqual([
      ['9223372036854775807', `${'9'.repeat(37)}.5`, '0.5', '1.1', 'é', 'true'],
      ['-9007199254740993', null, 'NaN', null, null, null],
      ['-1', '0.0', '1.0E30', '-Infinity', '', 'false'],
    ]);
    expect(server.operations.size).toBe(0);
  });

  it('never sends a write again when its answer is lost, and then recovers', async () => {
    const server = await mockServer({ transport });
    server.script.set('insert', { fate: 'crash' });
    const { run } = await logIn(server.url);
    await run('set a=1');
    await run('use Sales');
    const { failure } = await run('insert');
    expect(failure).toMatchObject({
      headline: expect.stringMatching(/was lost/),
      explanation: expect.stringMatching(/may or may not/),
    });
    expect(await run('next')).toMatchObject({ status: 'succeeded', database: 'sales' });
    expect(server.statements).toEqual(['set a=1', 'use Sales', 'insert', 'set a=1', 'USE `sales`', 'next']);
  });

  it('gives up on a call that is not answered', async () => {
    const server = await mockServer({ transport });
    server.script.set('insert', { fate: 'hang' });
    const { failure } = await (await logIn(`${server.url};socketTimeout=1500`)).run('insert');
    expect(failure!.explanation).toMatch(/No answer came within 1.5 seconds/);
    expect(server.statements).toEqual(['insert']);
    if (transport === 'http') expect(server.sessions.size).toBe(0);
  });

  it('sends nothing over TLS unless the certificate is trusted and for that host', async () => {
    const [right, wrong] = [selfSigned('IP:127.0.0.1'), selfSigned('DNS:other.invalid')];
    const server = await mockServer({ transport, certificate: right.certificate });
    const impostor = await mockServer({ transport, certificate: wrong.certificate });
    await expect(logIn(server.url)).rejects.toThrow(/self-signed certificate.*sslTrustStore/s);
    await expect(logIn(`${impostor.url};sslTrustStore=${wrong.path}`)).rejects.toThrow(/does not match/);
    expect([...server.logins, ...impostor.logins, ...server.sessions, ...impostor.sessions]).toEqual([]);
    const { run } = await logIn(`${server.url};sslTrustStore=${right.path}`);
    expect((await run('select')).status).toBe('succeeded');
  });
});

describe.each(['sasl', 'http'] as const)('logging in with %s', (transport) => {
  it('tries a wrong password once only', async () => {
    const server = await mockServer({ transport, login: 'amy:pässword' });
    const { cluster, catalog, queries } = connectToServer(server.url);
    await Promise.all([
      expect(cluster.logIn('main', { user: 'amy', password: 'wrong' })).rejects.toThrow(
        /refused the user or the password/,
      ),
      expect(catalog.listDatabases()).rejects.toThrow(/refused/),
    ]);
    expect((await queries.execute('main', 'select')).status).toBe('failed');
    await logIn(`${server.url};user=amy;password=pässword`);
    expect(server.logins).toEqual(['amy:wrong', 'amy:pässword']);
  });

  it("does not lend the address's password to another user", async () => {
    const server = await mockServer({ transport });
    await logIn(`${server.url};user=amy;password=secret`, { user: 'bob' });
    expect(server.logins).toEqual(['bob:anonymous']);
  });

  it('names Kerberos when the server wants it', async () => {
    const server = await mockServer({ transport, wantsKerberos: true });
    await expect(logIn(server.url)).rejects.toThrow(/Kerberos/);
  });
});
