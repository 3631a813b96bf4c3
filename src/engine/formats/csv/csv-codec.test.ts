import { strFromU8, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { layoutOf, readRows, writeRows } from '../testing/files.ts';
import { textFormat } from '../text/text-format.ts';
import { csvCodec } from './csv-codec.ts';

const format = textFormat(csvCodec);
const COLUMNS = 'a:string,b:string,c:string';

// What Hive 2.3.10 makes of each line.
test.each([
  ['a,"b,c",d', ['a', 'b,c', 'd']],
  [' "a" , "b" ,c ', [' a" ', 'b" ', 'c ']],
  ['a"b,c"d,e', ['ab,c"d', 'e', null]],
  ['"a""b","a\\"b",a\\b', ['a"b', 'a"b', 'ab']],
  ['"",,', ['', '', '']],
  ['', [null, null, null]],
  ['a,b,c,d', ['a', 'b', 'c']],
  ['ab"c"d,"a"b,\\N', ['abc"d', 'a"b', 'N']],
  ['"a\\\\b",a\\\\b,"a\\nb"', ['a\\b', 'a\\b', 'anb']],
  ['a,"b', ['a', null, null]],
])('reads %s', async (line, row) => {
  expect(await readRows(format, layoutOf(COLUMNS), strToU8(`${line}\n`))).toEqual([row]);
});

test('the separator, quote and escape may be any character', async () => {
  const layout = layoutOf(COLUMNS, { separatorChar: '§', quoteChar: "'", escapeChar: '~' });
  const rows = [['a§©', "it's ~", '']];
  const bytes = await writeRows(format, layout, rows);
  expect(strFromU8(bytes)).toBe("'a§©'§'it~'s ~~'§''\n");
  expect(await readRows(format, layout, bytes)).toEqual(rows);
});

test('writes every value in quotes, and NULL as nothing', async () => {
  expect(strFromU8(await writeRows(format, layoutOf(COLUMNS), [['1', 'a "b"', null]]))).toBe(
    '"1","a ""b""",\n',
  );
});
