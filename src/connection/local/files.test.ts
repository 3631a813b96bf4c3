import { execFileSync } from 'node:child_process';
import { linkSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { MemoryStore } from '../../engine/store.ts';
import type { LocalConnection } from '../connection.ts';
import type { Files } from '../files.ts';
import { connectTo } from './testing/connections.ts';
import { put, run } from './testing/scripts.ts';

let connection: LocalConnection;
let files: Files;

const text = async (path: string) => (await files.download(path)).text();
const tree = async (path: string) =>
  (await files.search(path, '', Infinity)).map((entry) => entry.path.slice(path.length + 1));

beforeEach(async () => {
  connection = await connectTo(new MemoryStore());
  files = connection.files;
});

describe('unpacking what the tar program packed', () => {
  const folder = mkdtempSync(join(tmpdir(), 'skep-tar-'));
  const longName = `${'é'.repeat(60)}.csv`;
  const large = Array.from({ length: 700_000 }, (_, n) => `${n}\n`).join('');
  const packed = (...flags: string[]) =>
    execFileSync('tar', [...flags, '-cf', '-', '-C', folder, 'data'], { maxBuffer: Infinity });
  const unpack = (name: string, bytes: Uint8Array, signal?: AbortSignal) =>
    files.unpack({ path: `/in/${name}`, data: new Blob([bytes as BlobPart]) }, { signal });

  beforeAll(() => {
    mkdirSync(join(folder, 'data/empty'), { recursive: true });
    writeFileSync(join(folder, 'data/large'), large);
    writeFileSync(join(folder, 'data/none'), '');
    writeFileSync(join(folder, 'data', longName), 'long');
    writeFileSync(join(folder, 'data/one'), 'linked');
    linkSync(join(folder, 'data/one'), join(folder, 'data/two'));
    symlinkSync('one', join(folder, 'data/pointer'));
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each([
    ['a.tar', []],
    ['a.tar.gz', ['-z']],
    ['A.TGZ', ['-z', '--format=pax']],
  ])('takes %s', async (name, flags) => {
    expect(await unpack(name, packed(...flags))).toMatchObject({
      entry: { path: '/in/data' },
      skipped: ['data/pointer'],
    });
    expect(await tree('/in/data')).toEqual(['empty', 'large', 'none', 'one', 'two', longName]);
    expect(await text('/in/data/large')).toBe(large);
    expect([await text('/in/data/one'), await text('/in/data/two')]).toEqual(['linked', 'linked']);
  });

  it.each([
    ['a.tar', () => packed().subarray(0, 100_000)],
    ['a.tgz', () => packed('-z').subarray(0, -4)],
    ['a.tar', () => Buffer.from('not an archive\n'.repeat(100))],
    ['a.tar', () => Buffer.from('short')],
  ])('refuses a damaged %s whole', async (name, bytes) => {
    await expect(unpack(name, bytes())).rejects.toThrow('damaged');
    expect(await files.stat('/in')).toBeUndefined();
  });

  it('stops when it is told to', async () => {
    await expect(unpack('a.tar', packed(), AbortSignal.abort())).rejects.toThrow('aborted');
    expect(await files.stat('/in')).toBeUndefined();
  });
});

it('unpacks every member of a gzip file', async () => {
  await put(connection, '/a.csv.gz', Buffer.concat([gzipSync('1\n'), gzipSync(''), gzipSync('2\n')]));
  await files.unpack('/a.csv.gz');
  expect(await text('/a.csv')).toBe('1\n2\n');
});

it('zips files of one name without losing any', async () => {
  const paths = ['/x/a.csv', '/y/a.csv', '/y/a_copy_1.csv', '/z/A.csv'];
  for (const path of paths) await put(connection, path, path);
  const members = unzipSync(new Uint8Array(await (await files.zip(paths)).arrayBuffer()));
  expect(Object.keys(members)).toEqual(['a.csv', 'a_copy_2.csv', 'a_copy_1.csv', 'A_copy_3.csv']);
  expect(Object.values(members).map((bytes) => strFromU8(bytes))).toEqual(paths);
});

it('knows which tables read a path', async () => {
  await run(
    connection,
    `create external table flat (n int) location '/data/flat';
     create external table parts (n int) partitioned by (y int) location '/data/parts';
     alter table parts add partition (y=1) location '/old/1'; create view seen as select * from flat`,
  );
  const readers = async (path: string) =>
    (await files.tablesReading([path])).map(({ table, reads }) => `${table} ${reads}`);
  expect(await readers('/data')).toEqual(['default.flat folder', 'default.parts folder']);
  expect(await readers('/data/flat/a.csv')).toEqual(['default.flat file']);
  expect(await readers('/old')).toEqual(['default.parts folder']);
  expect(await readers('/old/1/a.csv')).toEqual(['default.parts file']);
  for (const path of ['/data/flat/_SUCCESS', '/data/flatter', '/data/parts/y=2'])
    expect(await readers(path)).toEqual([]);
});

it('uploads many small files among large ones and folders, and never joins many Blobs at once', async () => {
  const texts = Array.from({ length: 1000 }, (_, at) => `${at}`.repeat(at % 333 === 1 ? 300_000 : at % 3));
  const uploads = texts.map((content, at) => ({ path: `/many/${at}`, data: new Blob([content]) }));
  const parts: number[] = [];
  vi.stubGlobal(
    'Blob',
    new Proxy(Blob, { construct: (real, [joined]) => (parts.push(joined.length), new real(joined)) }),
  );
  await files.upload([{ path: '/many/folder' }, ...uploads], 'refuse');
  vi.unstubAllGlobals();
  expect(Math.max(...parts)).toBeLessThanOrEqual(100);
  expect(await Promise.all(uploads.map(({ path }) => text(path)))).toEqual(texts);
});
