import { expect, test } from 'vitest';
import { statementAt } from './spans.ts';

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
