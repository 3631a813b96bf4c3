import { expect, test } from 'vitest';
import { imported } from '../testing/imported.ts';

const fileOf = (hex: string, before = '') =>
  new Uint8Array([...Buffer.from(`id;text\n${before}1;`), ...Buffer.from(hex, 'hex'), 10]);

test.each([
  ['windows-1252', '“Bob’s”', '93426f62927394'],
  ['windows-1250', 'Győr', '4779f572'],
  ['windows-1251', 'Москва', 'cceef1eae2e0'],
  ['Shift_JIS', '田中', '93639286'],
  ['macintosh', 'Köln', '4b9a6c6e'],
])('%s is asked for, with %s as its preview', async (encoding, text, hex) => {
  await expect(imported(fileOf(hex))).rejects.toThrow(
    new RegExp(`encoding: "${encoding}" \\([^)]*: "${text}"\\)`),
  );
  expect((await imported(fileOf(hex), { encoding })).rows).toEqual([['1', text]]);
});

test('one letter far down is enough for the question', () =>
  expect(imported(fileOf('4de16c616761', '0;x\n'.repeat(50_000)))).rejects.toThrow('"Málaga"'));

test('UTF-16 is read by its byte order mark, whatever the option says, and asked for without one', async () => {
  const text = 'id,name\n1,Zoë\n';
  const marked = new Uint8Array(Buffer.from(`\ufeff${text}`, 'utf16le').swap16());
  expect((await imported(marked, { encoding: 'GBK' })).rows).toEqual([['1', 'Zoë']]);
  const bare = new Uint8Array(Buffer.from(text, 'utf16le'));
  await expect(imported(bare)).rejects.toThrow(/encoding: "UTF-16LE" \([^)]*id,name/);
  expect((await imported(bare, { encoding: 'UTF-16LE' })).rows).toEqual([['1', 'Zoë']]);
});

test('XML is believed', async () => {
  const xml = '<?xml version="1.0" encoding="ISO-8859-1"?><r><a n="Zoë"/><a n="Bo"/></r>';
  expect((await imported(new Uint8Array(Buffer.from(xml, 'latin1')))).rows).toEqual([['Zoë'], ['Bo']]);
});

test('a file that breaks the encoding that was named is refused', async () => {
  await expect(imported(fileOf('e9'), { encoding: 'UTF-8' })).rejects.toThrow('not UTF-8 text throughout');
  await expect(imported(fileOf('e9'), { encoding: 'nope' })).rejects.toThrow('nope is not supported');
});
