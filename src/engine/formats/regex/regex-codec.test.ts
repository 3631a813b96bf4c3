import { strFromU8, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { textFormat } from '../text/text-format.ts';
import { contribRegexCodec, regexCodec } from './regex-codec.ts';

const format = textFormat(regexCodec);

test('groups become columns, and a line that does not match as a whole becomes NULLs', async () => {
  const layout = layoutOf('n:int,word:string,flag:boolean', {
    'input.regex': '(\\S+) ([a-z]+)(?: (\\w+))?',
    'input.regex.case.insensitive': 'true',
  });
  const bytes = strToU8('1 a TRUE\n1.5 B yes\n2 c\n3 d true !');
  expect(await readRows(format, layout, bytes)).toEqual([
    [1, 'a', true],
    [null, 'B', false],
    [2, 'c', null],
    [null, null, null],
  ]);
  expect((await (await format.open(sourceOf(bytes), layout)).read(0, [0])).findings).toMatchObject([
    { kind: 'unreadable-line', examples: [{ row: 3 }] },
    { kind: 'misfit', examples: [{ row: 1, text: '1.5' }] },
  ]);
});

test('there must be a pattern, with a group for each column', async () => {
  const read = (properties) => readRows(format, layoutOf('a:string', properties), strToU8('ab'));
  await expect(read({})).rejects.toThrow('does not have serde property "input.regex"');
  await expect(read({ 'input.regex': '(a)(b)' })).rejects.toThrow("Number of matching groups doesn't match");
});

test.each(['binary', 'array<string>'])('a column cannot be %s', async (type) => {
  const read = readRows(format, layoutOf(`a:${type}`, { 'input.regex': '(.*)' }), strToU8('ab'));
  await expect(read).rejects.toThrow(`doesn't allow column a with type ${type}`);
});

test('only the contrib SerDe writes', async () => {
  const layout = layoutOf('a:string,b:string', { 'output.format.string': '%2$s: %1$s%%' });
  expect(strFromU8(await writeRows(textFormat(contribRegexCodec), layout, [['$1', null]]))).toBe(
    'null: $1%\n',
  );
  await expect(writeRows(format, layout, [])).rejects.toThrow("doesn't support the serialize() method");
});
