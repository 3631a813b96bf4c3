import { gzipSync, strToU8, unzipSync, zipSync } from 'fflate';
import { beforeEach, describe, expect, it } from 'vitest';
import { type SessionState, Workspace } from '../../engine/running.ts';
import { MemoryStore } from '../../engine/store.ts';
import type { ConnectionEvent, LocalConnection } from '../connection.ts';
import { MAIN_SESSION } from '../queries.ts';
import { runScript, type ScriptStep } from '../script.ts';
import { Shelf } from '../shelf.ts';
import { localConnection } from './local-connection.ts';
import type { SessionKeeper } from './sessions.ts';

let store: MemoryStore;
let connection: LocalConnection;

const connect = async (keeper?: SessionKeeper) =>
  localConnection(await Workspace.open({ store, clock: Date.now, yieldToHost: async () => {} }), keeper);
const execute = (text: string, through = connection) => through.queries.execute(MAIN_SESSION, text);
const put = (path: string, data: BlobPart = '') =>
  connection.files.upload([{ path, data: new Blob([data]) }], 'refuse');
const text = async (path: string) => (await connection.files.download(path)).text();
const below = async (path: string) =>
  (await connection.files.search(path, '', 100)).map((status) => status.path);

beforeEach(async () => {
  store = new MemoryStore();
  connection = await connect();
});

describe('queries', () => {
  it('hands out a result by windows until it is released', async () => {
    await put('/n/rows', Array.from({ length: 300 }, (_, n) => `${n}\x01x${n}\n`).join(''));
    await execute(`create external table n (a int, b string) location '/n'`);
    const { id, rowCount, firstRows } = (await execute('select * from n')).result!;
    expect([rowCount, firstRows[1]]).toEqual([300, ['1', 'x1']]);
    expect(await connection.queries.fetchRows(id, 298, 400, { start: 1, end: 2 })).toEqual([
      ['x298'],
      ['x299'],
    ]);
    await connection.queries.release(id);
    await expect(connection.queries.fetchRows(id, 0, 1)).rejects.toThrow('no longer held');
  });

  it('runs a script up to its first failure, whose span is in the script', async () => {
    const script = 'create table t (a int);\nselect wrong from t;\ndrop table t';
    const steps: ScriptStep[] = [];
    for await (const step of runScript((text) => execute(text), script)) steps.push(step);
    expect(steps.map(({ outcome }) => outcome.status)).toEqual(['succeeded', 'failed']);
    const { span, code } = steps[1]!.outcome.failure!;
    expect([script.slice(span!.start, span!.end), code]).toEqual(['wrong', 10004]);
  });

  it('tells how much of a slow scan is done', async () => {
    await put('/n/a', '1\n');
    await put('/n/b', '2\n3\n');
    await execute(`create external table n (a int) location '/n'`);
    let now = 0;
    const slow = await localConnection(
      await Workspace.open({ store, clock: () => (now += 1000), yieldToHost: async () => {} }),
    );
    const told: number[][] = [];
    await slow.queries.execute(MAIN_SESSION, 'select a from n', {
      onProgress: (progress) => progress.kind === 'work' && told.push([progress.done, progress.total]),
    });
    expect(told).toEqual([
      [2, 6],
      [6, 6],
      [0, 0],
    ]);
  });

  it('changes nothing when stopped', async () => {
    const signal = AbortSignal.abort();
    const { status } = await connection.queries.execute(MAIN_SESSION, 'create table t (a int)', { signal });
    expect([status, await connection.catalog.listTables('default')]).toEqual(['stopped', []]);
  });

  it('carries a session over to a new engine', async () => {
    const states = new Map<string, SessionState>();
    const keeper: SessionKeeper = {
      states,
      onState: (name, state) => states.set(name, structuredClone(state!)),
    };
    const first = await connect(keeper);
    for (const statement of ['create database d', 'use d', 'set hivevar:n=7'])
      await execute(statement, first);
    const { database, result } = await execute('select ${n}', await connect(keeper));
    expect([database, result?.firstRows]).toEqual(['d', [['7']]]);
  });
});

it('tells which kinds of thing have changed', async () => {
  const events: ConnectionEvent[] = [];
  connection.subscribe((event) => events.push(event));
  await put('/a');
  await execute('create view v as select 1 a');
  await new Shelf(connection, 'jobs').save('j', 1, undefined);
  expect(events).toEqual([
    { kind: 'files' },
    { kind: 'history' },
    { kind: 'catalog' },
    { kind: 'history' },
    { kind: 'documents', shelf: 'jobs', ids: ['j'] },
  ]);
});

it('loses no update of a document between two tabs', async () => {
  const shelves = [new Shelf<string>(connection, 's'), new Shelf<string>(await connect(), 's')] as const;
  const { version } = await shelves[0].update('d', () => '');
  await Promise.all(shelves.map((shelf, tab) => shelf.update('d', (value) => value! + tab)));
  const { saved, current } = await shelves[1].save('d', 'stale', version);
  expect(saved).toBe(false);
  expect(['01', '10']).toContain(current?.value);
});

describe('files', () => {
  it('settles a clash of names as it is told, and keeps what it replaces', async () => {
    await put('/d/a.csv.gz', 'old');
    const again = [{ path: '/d/a.csv.gz', data: new Blob(['new']) }];
    await expect(connection.files.upload(again, 'refuse')).rejects.toThrow('File exists');
    await connection.files.upload(again, 'keep-both');
    await connection.files.upload(again, 'replace');
    expect(await below('/d')).toEqual(['/d/a.csv.gz', '/d/a_copy_1.csv.gz']);
    expect([await text('/d/a.csv.gz'), await text('.Trash/Current/d/a.csv.gz')]).toEqual(['new', 'old']);
  });

  it('does not replace a folder with something inside it', async () => {
    await put('file:///d/d', 'kept');
    await expect(
      connection.files.move([{ from: 'file:///d/d', to: 'file:///d' }], 'replace'),
    ).rejects.toThrow('File exists');
  });

  it('leaves nothing of a cancelled upload', async () => {
    const stop = new AbortController();
    const uploads = ['/d/a', '/d/b'].map((path) => ({ path, data: new Blob([new Uint8Array(5 << 20)]) }));
    const upload = connection.files.upload(uploads, 'refuse', {
      signal: stop.signal,
      onProgress: () => stop.abort(),
    });
    await expect(upload).rejects.toThrow('abort');
    expect(await connection.files.stat('/d')).toBeUndefined();
  });

  it('does not save over a version that the editor has not seen', async () => {
    await put('/a', 'one');
    const { contentId } = (await connection.files.stat('/a'))!;
    await connection.files.save('/a', new Blob(['two']), contentId);
    await expect(connection.files.save('/a', new Blob(['three']), contentId)).rejects.toThrow(
      'since it was opened',
    );
    expect(await text('/a')).toBe('two');
  });

  it('trashes a folder together with a file in it', async () => {
    await put('/d/a');
    const { paths } = await connection.files.restore(await connection.files.trash(['/d/a', '/d']));
    expect(paths).toEqual(['/d']);
  });

  it('zips a folder so that another program reads it', async () => {
    await put('/d/é.txt', 'text');
    await connection.files.createFolder('/d/empty');
    const members = unzipSync(new Uint8Array(await (await connection.files.zip(['/d'])).arrayBuffer()));
    expect(members).toEqual({ 'd/': strToU8(''), 'd/empty/': strToU8(''), 'd/é.txt': strToU8('text') });
  });

  it.each([
    ['several files', { a: strToU8('1'), 'b\\c': strToU8('2') }, ['/z/x', '/z/x/a', '/z/x/b', '/z/x/b/c']],
    [
      'one folder, as macOS zips it',
      { 'top/a': strToU8('1'), '__MACOSX/top/._a': strToU8('') },
      ['/z/top', '/z/top/a'],
    ],
  ])('unzips %s', async (_, members, paths) => {
    await put('/z/x.zip', zipSync(members));
    await connection.files.unpack('/z/x.zip');
    expect(await below('/z')).toEqual([...paths, '/z/x.zip']);
  });

  it('writes nothing outside the folder of a zip', async () => {
    await put('/z/x.zip', zipSync({ '../../escaped': strToU8('1') }));
    await Promise.allSettled([connection.files.unpack('/z/x.zip')]);
    expect(await connection.files.stat('/escaped')).toBeUndefined();
  });

  it('unpacks gzip', async () => {
    await put('/a.csv.gz', gzipSync(strToU8('1,2\n')));
    expect(await text((await connection.files.unpack('/a.csv.gz')).entry.path)).toBe('1,2\n');
  });

  it('refuses a zip that would unpack to too much, before it unpacks any', async () => {
    const archive = Buffer.from(zipSync({ a: strToU8('1'), b: strToU8('2'), c: strToU8('3') }));
    for (let at = 0; (at = archive.indexOf('PK\x01\x02', at + 1)) > 0; ) archive.writeUInt32LE(4e9, at + 24);
    await put('/z/x.zip', archive);
    await expect(connection.files.unpack('/z/x.zip')).rejects.toThrow('too large to unpack');
  });

  it('refuses a damaged zip whole', async () => {
    const archive = zipSync({ a: strToU8('first'), b: strToU8('second') }, { level: 0 });
    archive[Buffer.from(archive).indexOf('second')] ^= 1;
    await put('/z/x.zip', archive);
    await expect(connection.files.unpack('/z/x.zip')).rejects.toThrow('damaged');
    expect(await below('/z')).toEqual(['/z/x.zip']);
  });

  it.each(['ORC', 'Parquet', 'Avro'])('previews %s without its table', async (format) => {
    await execute(`create table t (n int, s string) stored as ${format}`);
    await execute(`insert into t values (1, 'a'), (2, null), (3, 'c')`);
    const [file] = await connection.files.list('/user/hive/warehouse/t');
    expect(await connection.files.previewTable(file!.path, 2)).toMatchObject({
      format,
      columns: [{ name: 'n', type: { kind: 'int' } }, { name: 's' }],
      rows: [
        ['1', 'a'],
        ['2', null],
      ],
      truncated: true,
    });
  });
});
