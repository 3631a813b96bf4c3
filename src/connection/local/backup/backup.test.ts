import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { beforeAll, beforeEach, expect, it } from 'vitest';
import { HiveError } from '../../../engine/errors.ts';
import { SmallDisk } from '../../../engine/storage/testing/small-disk.ts';
import { MemoryStore } from '../../../engine/store.ts';
import type { LocalConnection } from '../../connection.ts';
import { connectTo } from '../testing/connections.ts';
import { contentsOf } from '../testing/contents.ts';
import { put, run } from '../testing/scripts.ts';
import { doTermOfWork, WORKSHEET } from '../testing/term-of-work.ts';
import { MANIFEST_NAME } from './manifest.ts';

const MUTATIONS = Number(process.env.SKEP_MUTATIONS ?? 150);

type Node = Record<string, unknown>;
type EditableManifest = { version: number; entries: { path: string; size: number }[] };

let source: LocalConnection;
let zip: Uint8Array<ArrayBuffer>;
let target: LocalConnection;

const restore = (bytes: Uint8Array) => target.maintenance.restore(new Blob([bytes as BlobPart]));

function edited(edit: (manifest: EditableManifest, members: Record<string, Uint8Array>) => void) {
  const members = unzipSync(zip);
  const manifest = JSON.parse(strFromU8(members[MANIFEST_NAME]!));
  edit(manifest, members);
  return zipSync({ ...members, [MANIFEST_NAME]: strToU8(JSON.stringify(manifest)) }, { level: 0 });
}

beforeAll(async () => {
  source = await connectTo(new MemoryStore());
  await doTermOfWork(source);
  zip = new Uint8Array(await (await source.maintenance.backup()).arrayBuffer());
});

beforeEach(async () => {
  target = await connectTo(new MemoryStore());
  await put(target, '/mine', 'mine');
});

it('restores every file, attribute, table and document, as one step that can be undone', async () => {
  const before = await contentsOf(target);
  const { step } = await restore(zip);
  expect(await contentsOf(target)).toEqual(await contentsOf(source));
  expect(await target.files.stat('/')).toEqual(await source.files.stat('/'));
  expect(await target.documents.list('worksheets')).toMatchObject([{ value: WORKSHEET }]);
  expect(await run(target, 'select * from shop.sales')).toEqual([['1.50', 'first', 'a/b']]);
  await target.history.undo([step]);
  expect(await contentsOf(target)).toEqual(before);
});

it('takes the settings back when the restore is undone', async () => {
  const settings = async () => (await target.documents.list('settings')).map(({ id, value }) => [id, value]);
  await target.documents.save('settings', 'user.name', 'amy', undefined);
  const { step } = await restore(zip);
  expect(await settings()).toEqual([['w1', 'true']]);
  await target.history.undo([step]);
  expect(await settings()).toEqual([['user.name', 'amy']]);
  await target.history.redo([step]);
  expect(await settings()).toEqual([['w1', 'true']]);
});

it('holds checkpoints, with each content once, and keeps those that are there', async () => {
  await run(target, "create table t as select 'old' a; dfs -mkdir /d; dfs -cp /mine /d/moved");
  await target.history.createCheckpoint('before');
  const before = await contentsOf(target);
  await run(
    target,
    "insert overwrite table t select 'new'; dfs -rm -r -skipTrash /d .Trash; create table u (n int)",
  );
  const backup = await target.maintenance.backup();
  const names = Object.keys(unzipSync(new Uint8Array(await backup.arrayBuffer())));
  expect(names.filter((name) => name.startsWith('checkpoints'))).toEqual([
    'checkpoints/1/hdfs/user/hive/warehouse/t/000000_0',
  ]);

  const other = await connectTo(new MemoryStore());
  await other.history.createCheckpoint('before');
  for (const _ of [1, 2]) await other.maintenance.restore(backup);
  const { checkpoints } = await other.history.list();
  expect(checkpoints.map(({ name }) => name).sort()).toEqual(['before', 'before (restored)']);
  await other.history.restoreCheckpoint('before (restored)');
  expect(await contentsOf(other)).toEqual(before);
  expect((await other.maintenance.check('/')).problems).toEqual([]);
});

it('holds plain files and HiveQL, under names that are safe to unzip', () => {
  const members = unzipSync(zip);
  expect(strFromU8(members['hdfs/user/hive/warehouse/people/people.csv']!)).toBe('1,Ada\n2,Grace\n');
  expect(strFromU8(members['worksheets/Week 1%2F2.hql']!)).toBe(WORKSHEET.text);
  expect(strFromU8(members['tables.hql']!)).toContain('CREATE TABLE `shop`.`sales`');
  expect(Object.keys(members).filter((name) => /[\\:"?]/.test(name))).toEqual([]);
});

it('keeps a file of several blocks, and no temporary table', async () => {
  await put(
    target,
    '/large',
    Uint8Array.from({ length: 9e6 }, (_, index) => index % 251),
  );
  const before = await contentsOf(target);
  await run(target, 'create temporary table t as select 1 n');
  const other = await connectTo(new MemoryStore());
  await other.maintenance.restore(await target.maintenance.backup());
  const files = ({ entries }: typeof before) => entries.filter(({ kind }) => kind === 'file');
  expect(files(await contentsOf(other))).toEqual(files(before));
});

it('keeps both versions of a worksheet that has changed since, however often it is restored', async () => {
  await target.documents.save('worksheets', 'w1', { ...WORKSHEET, text: 'newer' }, undefined);
  await restore(zip);
  await restore(zip);
  expect(await target.documents.list('worksheets')).toMatchObject([
    { value: { id: 'w1', text: 'newer' } },
    { id: 'w1 (restored)', value: { id: 'w1 (restored)', text: WORKSHEET.text } },
  ]);
});

it.each<[string, () => Uint8Array, string]>([
  ['no zip', () => strToU8('id,name'), 'not a backup'],
  ['another zip', () => zipSync({ 'a.csv': strToU8('1') }), 'upload it in Files View'],
  ['a download that broke off', () => zip.subarray(0, zip.length / 2), 'damaged'],
  ['a later format', () => edited((manifest) => (manifest.version = 3)), 'Update Skep'],
  [
    'a path that leads out',
    () => edited(({ entries }) => (entries.at(-1)!.path = '/a/../../b')),
    'plain, absolute',
  ],
  [
    'a missing file',
    () => edited((_, members) => delete members['hdfs/data/empty']),
    '/data/empty is missing',
  ],
  ['too much data', () => edited(({ entries }) => (entries.at(-1)!.size = 1e12)), 'too large'],
])('refuses %s', async (_, make, message) => {
  await expect(restore(make())).rejects.toThrow(message);
});

it('stops at a file that unzips to more than it declares', async () => {
  const name = 'local/home/maria_dev/notes.txt';
  const bomb = Buffer.from(zipSync({ ...unzipSync(zip), [name]: new Uint8Array(2e7) }));
  const declared = Buffer.from(Uint32Array.of(2e7).buffer);
  for (let at = bomb.indexOf(declared); at >= 0; at = bomb.indexOf(declared)) bomb.writeUInt32LE(5000, at);
  target = await connectTo(new SmallDisk(1e6));
  await expect(restore(bomb)).rejects.toThrow('damaged');
});

it('changes nothing when the disk fills up, or when it is stopped', async () => {
  target = await connectTo(new SmallDisk(1000));
  const before = await contentsOf(target);
  await expect(restore(zip)).rejects.toThrow('No space left');
  const stop = new AbortController();
  const watch = { signal: stop.signal, onProgress: () => stop.abort() };
  await expect(target.maintenance.restore(new Blob([zip]), watch)).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(await contentsOf(target)).toEqual(before);
});

/** Gives whether it was restored. */
async function restoresOrRefusesClearly(bytes: Uint8Array) {
  const before = await contentsOf(target);
  const failure = await restore(bytes).then(
    () => undefined,
    (error) => error,
  );
  expect((await target.maintenance.check('/')).problems).toEqual([]);
  if (!failure) return true;
  expect(failure).toBeInstanceOf(HiveError);
  expect(await contentsOf(target)).toEqual(before);
  return false;
}

it('restores a backup with changed bytes exactly, or refuses it', { timeout: 0 }, async () => {
  const expected = await contentsOf(source);
  const changes = fc.array(fc.tuple(fc.nat(zip.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.noBias(changes), async (edits) => {
    const bytes = zip.slice();
    for (const [at, byte] of edits) bytes[at] = byte;
    if (await restoresOrRefusesClearly(bytes)) expect(await contentsOf(target)).toEqual(expected);
  });
  await fc.assert(property, { seed: 9, numRuns: MUTATIONS });
});

it('makes a sound workspace of a backup with a changed manifest, or refuses it', { timeout: 0 }, async () => {
  const slotsIn = (node: unknown): [Node, string][] =>
    node && typeof node === 'object'
      ? Object.entries(node).flatMap(([key, child]) => [[node, key] as [Node, string], ...slotsIn(child)])
      : [];
  const values = fc.constantFrom(
    undefined,
    null,
    -1,
    1e300,
    '',
    '/',
    '__proto__',
    'file',
    [],
    {},
    { $map: 1 },
  );
  const property = fc.asyncProperty(fc.noBias(fc.nat()), values, async (place, value) => {
    const bytes = edited((manifest) => {
      const slots = slotsIn(manifest);
      const [node, key] = slots[place % slots.length]!;
      node[key] = value;
    });
    if (await restoresOrRefusesClearly(bytes)) await target.maintenance.backup();
  });
  await fc.assert(property, { seed: 9, numRuns: MUTATIONS });
});
