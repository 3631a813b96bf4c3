import { describe, expect, it } from 'vitest';
import type { LocalConnection } from '../connection/connection.ts';
import { contentsOf } from '../connection/local/testing/contents.ts';
import { put, run } from '../connection/local/testing/scripts.ts';
import type { SharedDocument } from '../connection/sharing.ts';
import { TIME_ZONE } from '../engine/catalog.ts';
import { SAMPLES } from '../samples/samples.ts';
import { readShare } from './format/body.ts';
import { fragmentOf } from './format/link.ts';
import { documentOf, notebookOf } from './notebooks.ts';
import { CASES, type Case } from './testing/cases.ts';
import { connect, execute, openAsReader, worksheet } from './testing/workspaces.ts';

async function itemsOf({ sharing }: LocalConnection, document: SharedDocument) {
  const { items } = await sharing.describe({ document });
  return items
    .filter(({ name }) => name !== TIME_ZONE)
    .map(({ status, name }) => (status === 'needed' ? name : `${status} ${name}`));
}

/** The sender runs the script, and sees these rows. */
async function send({ files = {}, before = '', text, database = 'default', variables = [] }: Case) {
  const sender = await connect();
  for (const [path, content] of Object.entries(files)) await put(sender, path, content);
  await run(sender, `${before}; use default`);
  const { rows, document } = await execute(sender, worksheet(text, { database, variables }));
  expect(rows).not.toEqual([]);
  return { sender, rows, document, share: await sender.sharing.pack({ document }) };
}

describe.each(Object.entries(CASES))('%s', (_, example) => {
  it('gives the reader the sender’s answer, and nothing else', async () => {
    const { sender, rows, document, share } = await send(example);
    expect(await itemsOf(sender, document)).toEqual(example.items);
    const opened = await openAsReader(fragmentOf(share)!);
    expect(opened.document.text).toBe(example.text);
    expect((await execute(opened.reader, opened.document)).rows).toEqual(rows);
    const { contents, document: sent } = readShare(share, 'link');
    expect(
      contents.map((bytes) => new TextDecoder().decode(bytes)).join() + sent.variables.join(),
    ).not.toContain('private');
  });

  it('is kept as it is in an empty workspace, and then again beside that', async () => {
    const { rows, share } = await send(example);
    const own = await connect();
    expect(await own.sharing.planCopy(share)).toEqual({ databases: [] });
    for (let copy = 0; copy < 3; copy++) {
      const before = await contentsOf(own);
      expect((await execute(own, await own.sharing.keep(share))).rows).toEqual(rows);
      const after = await contentsOf(own);
      expect(after.entries).toEqual(
        expect.arrayContaining(before.entries.filter(({ kind }) => kind === 'file')),
      );
      expect(after.tables).toEqual(expect.arrayContaining(before.tables));
    }
  });
});

it('shares tables byte for byte, with their owners, times and statistics', async () => {
  const sender = await connect();
  await put(
    sender,
    '/raw/bytes',
    new Uint8Array(256).map((_, at) => at),
  );
  await run(
    sender,
    `create external table raw (s string) location '/raw'; dfs -chown amy:ops /raw/bytes; dfs -chmod 600 /raw/bytes;
    create table o stored as orc as select * from raw; analyze table o compute statistics for columns`,
  );
  const { reader } = await openAsReader(
    await sender.sharing.pack({ document: worksheet('select * from o, raw') }),
  );
  const [sent, received] = [await contentsOf(sender), await contentsOf(reader)];
  const files = ({ entries }: typeof sent) => entries.filter(({ kind }) => kind === 'file');
  expect(files(received)).toEqual(files(sent));
  expect(received.tables).toEqual(sent.tables);
});

it('finds the tables and files of a statement that does not parse, and names what is missing', async () => {
  const sender = await connect();
  await put(sender, '/tmp/a.csv', '1');
  await run(sender, 'create database zoo; create table zoo.bees (n int); create table wasps (n int)');
  const text = `selct * from zoo.bees; load data inpath '/tmp/a.csv' into tabel x; load data inpath '/gone' into table x`;
  expect(await itemsOf(sender, worksheet(text))).toEqual(['zoo.bees', '/tmp/a.csv', 'missing /gone']);
});

it('brings the rows that reached a table of the script by another way', async () => {
  const sender = await connect();
  const text = 'create table t (n int); select * from t';
  await run(sender, `${text}; insert into t values (5)`);
  const { reader, document } = await openAsReader(await sender.sharing.pack({ document: worksheet(text) }));
  const own = await connect();
  const kept = await own.sharing.keep(await reader.sharing.pack({ document }));
  expect((await execute(reader, document)).rows).toEqual([['5']]);
  expect((await execute(own, kept)).rows).toEqual([['5']]);
});

it('leaves out what the user unticks, and takes what they tick', async () => {
  const sender = await connect();
  await put(sender, '/pay/f', 'private\n');
  const text = `create table made as select 1 n; select * from pay, made where '\${v}' != ''; dfs -cat /pay/f`;
  await run(sender, `create external table pay (s string) location '/pay'; set hive.exec.parallel=true`);
  const { document } = await execute(sender, worksheet(text, { variables: [['v', 'x']] }));
  const { items } = await sender.sharing.describe({ document });
  const choices = new Map(items.map(({ id, status }) => [id, status === 'made']));
  const share = readShare(await sender.sharing.pack({ document, choices }), 'link');
  expect(share.tables.map(({ table }) => table.name)).toEqual(['made']);
  expect(share.entries.filter(({ path }) => path.startsWith('/pay'))).toEqual([]);
  expect([share.settings.size, share.document.variables]).toEqual([0, []]);
});

it('shares a sample by name only while it is unchanged', async () => {
  const sender = await connect();
  const { files, script } = SAMPLES[1]!;
  for (const { path, generate } of files) await put(sender, path, generate().join(''));
  const { rows, document } = await execute(sender, worksheet(script));
  const byName = await sender.sharing.pack({ document });
  expect(byName.length).toBeLessThan(1500);
  const opened = await openAsReader(byName);
  expect((await execute(opened.reader, opened.document)).rows).toEqual(rows);

  const edited = files[1]!.generate().join('').replace('\n10,1,', '\n11,1,');
  await sender.files.write(files[1]!.path, new Blob([edited]), 'replace');
  const { items } = await sender.sharing.describe({ document });
  expect(items.slice(0, 2).map(({ isSample }) => isSample)).toEqual([true, false]);
  const { reader } = await openAsReader(await sender.sharing.pack({ document }));
  expect(await (await reader.files.download(files[1]!.path)).text()).toBe(edited);
});

it('shares a notebook with its cells and charts, and renames only HiveQL in its copy', async () => {
  const sender = await connect();
  await run(
    sender,
    `create table t as select 5 n; create table notes (s string); set hive.exec.parallel=true`,
  );
  const chart = { kind: 'bar', x: 'n', summary: 'sum' } as const;
  const cells = [
    { kind: 'text', text: '# About default.t\n\nselect * from notes;' },
    { kind: 'query', text: 'select n + ${x} n from default.t', chart },
    { kind: 'query', text: "select 'not closed from default.t" },
  ] as const;
  const notebook = { title: 'Lab', database: 'default', variables: [['x', '1']] as const, cells };
  expect(await itemsOf(sender, documentOf(notebook))).toEqual(['t', 'x', 'hive.exec.parallel']);
  const share = await sender.sharing.pack({ document: documentOf(notebook) });
  expect(notebookOf((await openAsReader(share)).document)).toEqual(notebook);
  expect(notebookOf(await sender.sharing.keep(share)).cells).toEqual([
    { kind: 'query', text: 'SET hive.exec.parallel=true;' },
    cells[0],
    { ...cells[1], text: 'select n + 1 n from shared.t' },
    { ...cells[2], text: "select 'not closed from shared.t" },
  ]);
});

it('shares nothing of this browser with a script that runs on a cluster', async () => {
  const sender = await connect();
  await run(sender, 'create table t as select 1 n; set hive.exec.parallel=true');
  const document = worksheet('select * from default.t', { database: 'sales' });
  const share = readShare(await sender.sharing.pack({ document, isOnCluster: true }), 'link');
  expect([share.tables, share.contents, share.settings.size]).toEqual([[], [], 0]);
});

it('keeps a copy whose script would drop or fill the reader’s table away from it', async () => {
  const own = await connect();
  await put(own, '/data/mine', '9\n');
  await run(own, `create table t as select 'mine' s; create external table e (n int) location '/data'`);
  const before = await contentsOf(own);
  const text = `drop table if exists t; create table t (n int); insert overwrite directory '/data/new' select 1`;
  const share = await (await connect()).sharing.pack({ document: worksheet(text) });
  expect(await own.sharing.planCopy(share)).toEqual({
    databases: [['default', 'shared']],
    folder: '/user/maria_dev/shared',
  });
  await execute(own, await own.sharing.keep(share));
  expect(await run(own, 'select * from default.t, default.e')).toEqual([['mine', '9']]);
  expect((await contentsOf(own)).tables).toEqual(expect.arrayContaining(before.tables));
});
