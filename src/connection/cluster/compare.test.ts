import { expect, it } from 'vitest';
import { DOUBLE, STRING } from '../../engine/values.ts';
import { compareAnswers, compareSides } from './compare.ts';

const answer = (type, ...cells) => ({ columns: [{ name: 'a', type }], rows: cells.map((cell) => [cell]) });

it('counts repeated rows, and tells NULL from text', () => {
  expect(
    compareAnswers(answer(STRING, 'a', 'a', null, '1.0'), answer(STRING, 'null', 'a', '1')),
  ).toMatchObject({
    onlyInBrowser: [['a'], [null], ['1.0']],
    onlyOnCluster: [['null'], ['1']],
  });
});

it('ignores order and the zeros that end a fraction, but no other digit', () => {
  expect(
    compareAnswers(answer(DOUBLE, '10', '1.50', '2.0', '1.0E10'), answer(DOUBLE, '1.5', '2', '1', '1.0E1')),
  ).toMatchObject({
    onlyInBrowser: [['10'], ['1.0E10']],
    onlyOnCluster: [['1'], ['1.0E1']],
    isSameOrder: false,
  });
});

it.each([
  'drop table t',
  'with a as (select 1) insert into t select * from a',
  'from t insert into u select *',
])('runs %s on neither side', async (text) => {
  await expect(compareSides(text, {}, new AbortController().signal)).rejects.toThrow('Only a query');
});
