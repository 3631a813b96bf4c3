import { readFileSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { put, run } from '../../connection/local/testing/scripts.ts';
import { HiveError } from '../../engine/errors.ts';
import { notebookOf } from '../notebooks.ts';
import { connect, execute, openAsReader, worksheet } from '../testing/workspaces.ts';
import { readShare } from './body.ts';
import { MAX_UNPACKED_BYTES, readEnvelope, writeEnvelope } from './envelope.ts';
import { fragmentOf, MAX_LINK_LENGTH, readFragment } from './link.ts';
import { LINK_START } from './names.ts';
import { NAMED_SAMPLES, sampleBytes } from './samples.ts';

/** Made by the first release that could share. Never edit them. */
const recorded = (name: string) =>
  readFileSync(new URL(`../testing/version-1/${name}.link`, import.meta.url), 'utf8');

let share: Uint8Array;
let fragment: string;

beforeAll(async () => {
  const sender = await connect();
  await run(sender, 'create table t as select 1 n');
  share = await sender.sharing.pack({ document: worksheet('select * from t') });
  fragment = fragmentOf(share)!;
});

/** A share with a sound header, whose manifest has been changed. */
function withManifest(change: (manifest: string) => string) {
  const body = inflateRawSync(readEnvelope(share, 'link').packed);
  const end = 4 + body.readUint32BE();
  const manifest = Buffer.from(change(body.subarray(4, end).toString()));
  const changed = Buffer.concat([Buffer.alloc(4), manifest, body.subarray(end)]);
  changed.writeUint32BE(manifest.length);
  return writeEnvelope(deflateRawSync(changed), changed.length);
}

it('opens the recorded link of version 1', async () => {
  const { reader, document } = await openAsReader(recorded('worksheet'));
  expect(document).toMatchObject({ kind: 'worksheet', title: 'Bienenstöcke 🐝', database: 'apiary' });
  expect((await execute(reader, document)).rows).toEqual([
    ['2023', 'HEATHER!', '12.5'],
    ['2024', 'CLOVER!', '7.25'],
    ['34', '1768', '100000'],
    ['LIME', '2'],
    ['mapreduce.job.reduces=2'],
  ]);
});

it('opens the recorded notebook of version 1', async () => {
  const { reader, document } = await openAsReader(recorded('notebook'));
  expect(notebookOf(document).cells).toMatchObject([{ text: '# Honey by site' }, { chart: { kind: 'bar' } }]);
  expect((await execute(reader, document)).rows).toEqual([['north', '14']]);
});

it.each(NAMED_SAMPLES)('still makes the bytes that links mean by $name', ({ name, size }) => {
  expect(sampleBytes(name)).toHaveLength(size);
});

it('reads a link that mail has wrapped, or that a sentence goes on after', () => {
  const wrapped = fragment.replace(/.{72}/g, '$&%0D%0A%20');
  for (const written of [wrapped, `${fragment}).`, `${fragment}%22%3E`, fragment.slice(0, -1)])
    expect(readFragment(written).bytes).toEqual(share);
});

it('tells that a link is cut short, wherever it was cut', () => {
  for (let length = LINK_START.length; length < fragment.length - 1; length++)
    expect(() => readFragment(fragment.slice(0, length))).toThrow('This link is cut short');
});

it('refuses a share in which any byte has changed', () => {
  for (let at = 0; at < share.length; at++)
    expect(() => readShare(share.with(at, share[at]! ^ 1), 'file')).toThrow(HiveError);
});

it('tells a newer version from damage', () => {
  expect(() => readShare(share.with(4, 2), 'link')).toThrow('This link was made by a newer Skep');
  expect(() => readFragment(`${LINK_START}hello-there`)).toThrow('This link is damaged');
});

it('refuses what is too large before unpacking it, and stops unpacking what hides its size', () => {
  const packed = deflateRawSync(Buffer.alloc(30e6));
  expect(() => readEnvelope(writeEnvelope(packed, MAX_UNPACKED_BYTES + 1), 'link')).toThrow('holds too much');
  expect(() => readShare(writeEnvelope(packed, 1000), 'link')).toThrow(
    expect.objectContaining({ explanation: expect.stringContaining('more than it says') }),
  );
  expect(() => readFragment(fragment.padEnd(11 * MAX_LINK_LENGTH, 'A'))).toThrow('This link is too long');
});

it('gives no link past the limit, and no share past that of a file', async () => {
  expect(fragmentOf(new Uint8Array(149_000))!.length).toBeLessThanOrEqual(MAX_LINK_LENGTH);
  expect(fragmentOf(new Uint8Array(150_000))).toBeUndefined();
  const sender = await connect();
  await put(sender, '/large', new Blob(Array<Blob>(101).fill(new Blob([new Uint8Array(1e6)]))));
  await expect(sender.sharing.pack({ document: worksheet('dfs -cat /large') })).rejects.toThrow('too much');
});

it.each([
  ['a path that leaves its folder', '"path":"/user/hive"', '"path":"/user/../hive"'],
  ['a file in no folder', '"path":"/user/hive"', '"path":"/user/bee"'],
  ['a file without bytes', '"content":0', '"content":7'],
  ['more bytes than there are', '"contents":[2]', '"contents":[3]'],
  ['an unknown sample', '"contents":[2]', '"contents":["wasps.csv"]'],
  ['an unknown kind', '"worksheet"', '"slides"'],
])('refuses %s', (_, from, to) => {
  expect(readShare(withManifest(String), 'link').tables).toHaveLength(1);
  expect(() =>
    readShare(
      withManifest((text) => text.replace(from, to)),
      'link',
    ),
  ).toThrow('This link is damaged');
});

it('carries any text unchanged', async () => {
  const { sharing } = await connect();
  const pieces = fc.constantFrom(
    '\r\n',
    '\ud800',
    '\0',
    ';',
    "'",
    '`',
    '${',
    '}',
    '\\',
    '--',
    '/*',
    'dfs -cp ',
    'source ',
    '[',
    '"$map"',
  );
  const texts = fc
    .array(fc.oneof(pieces, fc.string({ unit: 'binary', maxLength: 3 })))
    .map((all) => all.join(''));
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const link = fragmentOf(await sharing.pack({ document: worksheet(text, { title: text }) }))!;
      expect(readShare(readFragment(link).bytes, 'link').document).toMatchObject({ text, title: text });
    }),
    { seed: 1, numRuns: 300 },
  );
});
