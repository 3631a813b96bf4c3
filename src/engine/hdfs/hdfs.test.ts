import { beforeEach, describe, expect, it } from 'vitest';
import { MemoryStore } from '../storage/memory-store.ts';
import { Repository } from '../storage/repository.ts';
import type { Transaction } from '../storage/transaction.ts';
import { Hdfs } from './hdfs.ts';
import { permissionText } from './permissions.ts';
import { emptyTrash, moveToTrash } from './trash.ts';

const TRASH = '/user/ann/.Trash/Current';

let repository: Repository;
let transaction: Transaction;
let hdfs: Hdfs;
let now: number;

const as = (user: string, enforcePermissions = false, within = transaction) =>
  new Hdfs(within, { user, clock: () => now, enforcePermissions });
const write = (path: string, text = '', through = hdfs) =>
  through.writeFile(path, new TextEncoder().encode(text));
const read = async (path: string) => new TextDecoder().decode(await hdfs.readFile(path));

beforeEach(async () => {
  now = 1000;
  repository = await Repository.open(new MemoryStore());
  transaction = repository.view();
  hdfs = as('ann');
});

describe('paths', () => {
  it.each([
    ['a.csv', '/user/ann/a.csv'],
    ['../bob/./x//y/', '/user/bob/x/y'],
    ['/../..', '/'],
    ['hdfs://sandbox-hdp.example:8020/tmp/a', '/tmp/a'],
    ['HDFS:///tmp', '/tmp'],
    ['hdfs://namenode', '/'],
    ['file:/data/a', 'file:///data/a'],
    ['file:///', 'file:///'],
    ['at 10:30.txt', '/user/ann/at 10:30.txt'],
  ])('resolves %s', (text, path) => expect(hdfs.resolve(text)).toBe(path));

  it('resolves a path after LOCAL on the local disk', () => {
    expect(['a', '/b', 'hdfs:///c'].map((text) => hdfs.resolveLocal(text))).toEqual([
      'file:///home/ann/a',
      'file:///b',
      '/c',
    ]);
  });

  it.each([
    ['s3a://bucket/a', 'No FileSystem for scheme "s3a"'],
    ['file://data/a', 'three slashes'],
    ['', 'empty'],
    [`/${'n'.repeat(256)}`, 'at most 255'],
    ['/d'.repeat(20_000), 'at most 8000'],
  ])('refuses a bad one, by its cause (%#)', (text, cause) => {
    expect(() => hdfs.makeDirectory(text)).toThrow(cause);
    expect(() => as('ann', true).makeDirectory(text)).toThrow(cause);
  });
});

describe('globs', () => {
  beforeEach(async () => {
    for (const path of ['a1.csv', 'a2.csv', 'b1.txt', 'x[1].csv', 'd/e/f', '🐝']) await write(`/g/${path}`);
  });

  it.each([
    ['*.csv', 'a1.csv a2.csv x[1].csv'],
    ['?1.*', 'a1.csv b1.txt'],
    ['?', 'd 🐝'],
    ['[a-b][^2]*', 'a1.csv b1.txt'],
    ['[!a]1*', 'b1.txt'],
    ['{a{1,2}.csv,d/e,a1.csv}', 'a1.csv a2.csv e'],
    ['*/*/*', 'f'],
    ['*1*s*', 'a1.csv x[1].csv'],
    ['x\\[1\\]*', 'x[1].csv'],
    ['x[1].csv', 'x[1].csv'],
    ['a1_csv*', ''],
  ])('expands %s', (pattern, names) => {
    expect(
      hdfs
        .glob(`/g/${pattern}`)
        .map(({ name }) => name)
        .join(' '),
    ).toBe(names);
  });

  it.each(['{a', '[a', '[z-a]', '{a,b}'.repeat(30)])('refuses %s', (pattern) => {
    expect(() => hdfs.glob(`/g/${pattern}`)).toThrow('Illegal file pattern');
  });

  it('does not backtrack through many stars', async () => {
    await write(`/g/${'a'.repeat(200)}`);
    expect(hdfs.glob(`/g/${'*a'.repeat(40)}*b`)).toEqual([]);
  });
});

describe('contents', () => {
  it('reads any range across blocks, and copies nothing within one', async () => {
    const bytes = new TextEncoder().encode('abc');
    await hdfs.writeFile('/f', bytes);
    expect((await hdfs.open('/f').read(1, 3)).buffer).toBe(bytes.buffer);
    await hdfs.append('/f', new Blob(['def']));
    const file = hdfs.open('/f');
    for (let start = 0; start <= 6; start++) {
      for (let end = start; end <= 7; end++) {
        expect(new TextDecoder().decode(await file.read(start, end))).toBe('abcdef'.slice(start, end));
      }
    }
  });

  it('packs small files into one block', async () => {
    await repository.transact(async (own) => {
      for (let n = 0; n < 100; n++) await write(`/d/${n}`, `<${n}>`, as('ann', false, own));
    });
    hdfs = as('ann', false, repository.view());
    expect([await read('/d/42'), (await repository.store.listBlocks()).length]).toEqual(['<42>', 1]);
  });

  it('writes a stream, which appears when it is closed', async () => {
    const output = hdfs.create('/f');
    for (let piece = 0; piece < 9; piece++) await output.write(new Uint8Array(1 << 20).fill(piece));
    expect(hdfs.stat('/f')).toBeUndefined();
    expect((await output.close()).size).toBe(9 << 20);
    expect([...(await hdfs.open('/f').read((4 << 20) - 1, (4 << 20) + 1))]).toEqual([3, 4]);
  });

  it('keeps the content id through a move and a copy, but not a write', async () => {
    const { contentId } = await write('/a', 'x');
    expect((await hdfs.move('/a', '/b')).contentId).toBe(contentId);
    expect((await hdfs.copy('/b', 'file:///c')).contentId).toBe(contentId);
    expect((await hdfs.append('/b', new Uint8Array(1))).contentId).not.toBe(contentId);
  });
});

describe('directories', () => {
  it('take the time of their last change', async () => {
    await write('/d/a');
    now = 2000;
    as('ann').delete('/d/a');
    expect([hdfs.require('/d').modified, hdfs.require('/').modified]).toEqual([2000, 1000]);
  });

  it('are moved by rewriting a few records, however much they hold', async () => {
    await repository.transact(async (own) => {
      for (let n = 0; n < 100; n++) await write(`/d/${n}`, '', as('ann', false, own));
    });
    const view = repository.view();
    as('ann', false, view).rename('/d', '/e');
    expect(view.changes()).toHaveLength(3);
  });

  it('are not found at their old path after a move', async () => {
    await write('/d/e/f');
    as('bob').rename('/d', '/x');
    expect([hdfs.stat('/d/e/f'), hdfs.stat('/x/e/f')?.kind]).toEqual([undefined, 'file']);
  });

  it('take two writers at once without a conflict', async () => {
    await repository.transact((own) => as('ann', false, own).makeDirectory('/d'));
    let attempts = 0;
    const writers = ['/d/a', '/d/b'].map((path) =>
      repository.transact((own) => write(path, String(attempts++), as('ann', false, own))),
    );
    await Promise.all(writers);
    expect(attempts).toBe(2);
  });
});

describe('the trash', () => {
  it('keeps two files of one name apart, and knows where each came from', async () => {
    await write('/d/a', 'first');
    moveToTrash(hdfs, '/d/a');
    await write('/d/a', 'second');
    expect(moveToTrash(hdfs, '/d/a')).toBe(`${TRASH}/d/a1000`);
    expect(await read(`${TRASH}/d/a1000`)).toBe('second');
    expect(hdfs.require(`${TRASH}/d/a1000`).trashedFrom).toBe('/d/a');
  });

  it('cannot swallow itself, and can be emptied', async () => {
    await write('a');
    expect(() => moveToTrash(hdfs, '/user')).toThrow('contains the trash');
    moveToTrash(hdfs, 'a');
    emptyTrash(hdfs);
    expect(hdfs.stat(TRASH)).toBeUndefined();
  });
});

it('tells what happened to files', async () => {
  await write('/d/a');
  await hdfs.move('/d/a', '/b');
  moveToTrash(hdfs, '/b');
  hdfs.delete('/d');
  expect(hdfs.events).toEqual([
    { kind: 'created', path: '/d/a', directory: false },
    { kind: 'moved', path: '/d/a', destination: '/b', directory: false },
    { kind: 'trashed', path: '/b', destination: `${TRASH}/b`, directory: false },
    { kind: 'deleted', path: '/d', directory: true },
  ]);
});

describe('permissions', () => {
  beforeEach(async () => {
    await write('/private/a');
    await write('/shared/a');
    hdfs.setAttributes('/private', { mode: 0o700 });
    hdfs.setAttributes('/shared', { mode: 0o1777 });
  });

  it('bind only an ordinary user', async () => {
    expect(as('bob').list('/private')).toHaveLength(1);
    expect(() => as('bob', true).stat('/private/a')).toThrow(
      'user=bob, access=EXECUTE, inode="/private":ann:hdfs:drwx------',
    );
    await expect(write('/b', '', as('bob', true))).rejects.toThrow('access=WRITE');
    expect(() => as('bob', true).setAttributes('/shared/a', { mode: 0o777 })).toThrow('not the owner');
    expect(() => as('ann', true).setAttributes('/shared/a', { owner: 'bob' })).toThrow('not a super user');
  });

  it('let everybody add to a sticky directory, and remove only their own', async () => {
    const bob = as('bob', true);
    expect(permissionText(bob.require('/shared'))).toBe('drwxrwxrwt');
    await write('/shared/b', '', bob);
    bob.delete('/shared/b');
    expect(() => bob.delete('/shared/a')).toThrow('sticky bit');
  });
});
