import { expect, test } from 'vitest';
import { assignmentsFor, freeVariables } from './variables.ts';

test.each([
  ['select ${a}, ${hivevar:a}, ${hiveconf:b.c}', ['a', 'hiveconf:b.c']],
  ['SET hivevar:a = 1; select ${a}, ${b}', ['b']],
  ['set a=1; select ${hiveconf:a}', []],
  ['set hivevar:a=1; select ${hiveconf:a}', ['hiveconf:a']],
  ['select ${env:HOME}, ${system:user.name}', []],
])('%s asks for %j', (script, names) => {
  expect(freeVariables(script)).toEqual(names);
});

test('only the variables still in use are set', () => {
  const variables = Object.entries({ a: '1', 'hiveconf:b': 'x y', gone: '2' });
  expect(assignmentsFor({ id: '', title: '', text: 'select ${a}, ${hiveconf:b}', variables })).toEqual([
    'SET hivevar:a=1',
    'SET hiveconf:b=x y',
  ]);
});
