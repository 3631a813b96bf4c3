import { expect, test } from 'vitest';
import { splitScript } from '../../engine/language.ts';
import { remainderAfter, remainderIn, textOf } from './remainder.ts';

const SOURCE = 'create t; insert t 1; selct x from t; insert t 2; insert t 3';
const ended = (source: string, done: number) =>
  remainderAfter({ source, statements: splitScript(source), done }, undefined)!;
const described = ({ source, failed, statements }) =>
  statements
    .map(({ start, end }) => (start === failed?.start ? '!' : '') + source.slice(start, end))
    .join('; ');

test.each([
  ['create t; insert t 1; insert t 2; insert t 3', 'insert t 2; insert t 3'],
  ['create t; insert t 1; -- selct x from t;\ninsert t 22; insert t 3', 'insert t 22; insert t 3'],
  [
    '-- note\ncreate t; insert t 11; select x from t; insert t 2; insert t 3',
    '!select x from t; insert t 2; insert t 3',
  ],
  ['create t; insert t 11; insert t 2; insert t 3', 'insert t 2; insert t 3'],
  ['select x from t; insert t 2', '!select x from t; insert t 2'],
  [
    'create t; insert t 1; set a=b; select x from t; insert t 2; more',
    'set a=b; !select x from t; insert t 2; more',
  ],
  ['CREATE t;\n\nINSERT  t 1;\nSELCT x\nFROM t;', '!SELCT x\nFROM t'],
  ['create t; selct x from t; insert t 2; insert t 1; insert t 3', '!selct x from t; insert t 2; insert t 3'],
  ['create t; insert t 1', ''],
])('after the third statement failed, %j has %j left', (text, expected) => {
  const left = remainderIn(ended(SOURCE, 2), text);
  expect(described(left)).toBe(expected);
  if (expected === '') return;
  const resumed = splitScript(textOf(text, left.statements)).map((statement) => statement.text);
  expect(resumed.join('; ')).toBe(expected.replace('!', ''));
});

test.each([
  ['add 1; add 1; add 1', 'add 1'],
  ['add 1; select x; add 1', '!select x; add 1'],
])('equal statements are told apart by their place in %j', (text, expected) => {
  expect(described(remainderIn(ended('add 1; add 1; selct x; add 1', 2), text))).toBe(expected);
});

test('a fix, or the mended statement run alone, leaves the rest to do', () => {
  const afterFix = remainderAfter({ source: SOURCE, statements: [], done: 1 }, ended(SOURCE, 2))!;
  expect(described(afterFix)).toBe('!selct x from t; insert t 2; insert t 3');
  const source = SOURCE.replace('selct', 'select');
  const statements = splitScript(source);
  expect(described(remainderAfter({ source, statements: [statements[2]], done: 1 }, afterFix))).toBe(
    'insert t 2; insert t 3',
  );
  expect(remainderAfter({ source, statements, done: 5 }, afterFix)).toBeUndefined();
});
