import { expect, test } from 'vitest';
import type { ScriptStep } from '../../connection/script.ts';
import { statementAt, unfinishedPart } from './spans.ts';

test.each([
  ['sel|ect 1; select 2', 'select 1'],
  ['select 1;|\nselect 2', 'select 1'],
  ['select 1; -- one|\nselect 2', 'select 1'],
  ['select 1;\n|\nselect 2', 'select 2'],
  ["select ';',\n|2; select 3", "select ';',\n2"],
  ['select 1;\n\n|', 'select 1'],
  ['-- nothing|', undefined],
])('the cursor in %j is at %j', (marked, expected) => {
  const text = marked.replace('|', '');
  const span = statementAt(text, marked.indexOf('|'));
  expect(span && text.slice(span.start, span.end)).toBe(expected);
});

test.each([
  ['x; one; tow; three; y', ['tow', 'three']],
  ['x; one; set a=b; two; three; y', ['set a=b', 'two', 'three']],
  ['x; one, edited; tow; three; y', []],
  ['x; one; tow; three; z', []],
])('a selection that failed at its second statement goes on in %j with %j', (text, expected) => {
  const failed = { span: { start: 5, end: 8 }, outcome: { status: 'failed' } } as ScriptStep;
  const run = {
    source: 'x; one; tow; three; y',
    script: { text: 'one; tow; three;', offset: 3 },
    statements: [failed],
  };
  expect(unfinishedPart(run, text).map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});
