import { expect, test } from 'vitest';
import { carryOver } from './carry-over.ts';

const ORIGINAL = 'id;n\n1;NA\n--\n2;5\n3;6\ntotal;11\n';
const TWIN = 'id;n\n7;1\n8;NA\n9;2\n--\ntotal;3\n';

test.each<[string, (text: string) => string]>([
  ['nothing', (text) => text],
  ['the header removed', (text) => text.replace(/.*\n/, '')],
  ['the footer removed', (text) => text.replace(/total.*\n/, '')],
  ['the header renamed', (text) => text.replace('id;n', 'key;count')],
  ['a line in the middle removed', (text) => text.replace('--\n', '')],
  ['a row added', (text) => `${text}4;4\n`],
  ['a separator replaced', (text) => text.replaceAll(';', '\t')],
  ['a separator replaced and the header removed', (text) => text.replace(/.*\n/, '').replaceAll(';', ',')],
  ['a word removed everywhere', (text) => text.replaceAll('NA', '')],
  ['other line ends', (text) => text.replaceAll('\n', '\r\n')],
])('%s', (_, edit) => {
  expect(carryOver(ORIGINAL, edit(ORIGINAL), TWIN)).toBe(edit(TWIN));
});

test.each(['', 'select 1;\n', 'id;n\n4;4\n'])('another file is no edit: %j', (other) => {
  expect(carryOver(ORIGINAL, other, TWIN)).toBeUndefined();
});

test('nor is a short file, though some replacement turns one line into another', () => {
  expect(carryOver('worker,40\ndrone,2\n', 'kind,k\nx,1\n', 'queen,1\n')).toBeUndefined();
});
