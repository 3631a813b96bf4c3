import { expect, test } from 'vitest';
import { freeVariables, variablesInForce } from './variables.ts';

test.each([
  ['select ${a}, ${hivevar:a}, ${hiveconf:b.c}', ['a', 'hiveconf:b.c']],
  ['SET hivevar:a = 1; select ${a}, ${b}', ['b']],
  ['set a=1; select ${hiveconf:a}', []],
  ['set hivevar:a=1; select ${hiveconf:a}', ['hiveconf:a']],
  ['select ${env:HOME}, ${system:user.name}', []],
])('%s asks for %j', (script, names) => {
  expect(freeVariables(script)).toEqual(names);
});

test('a value for a setting of Hive ends with its field', () => {
  const variables = Object.entries({ a: '1', 'hiveconf:mapreduce.job.reduces': '3' });
  expect(variablesInForce({ text: 'select ${hiveconf:mapreduce.job.reduces}', variables })).toEqual(
    variables,
  );
  expect(variablesInForce({ text: 'select 1', variables })).toEqual([['a', '1']]);
});
