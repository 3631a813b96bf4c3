import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

const groupings = (items, join = 'join', distinct = 100) =>
  planOf(
    `select town, ${items} from keepers k ${join} hives h on k.id = h.keeper group by town`,
    { hives: 1e6, keepers: 100 },
    distinct,
  ).match(/^ *aggregate/gim).length;

test('a large table is added up by its join key first', () => {
  expect(groupings('sum(frames), count(*), max(h.id)')).toBe(2);
  expect(groupings('count(h.id)', 'left join')).toBe(2);
});

test.each([
  ['the key hardly repeats', 'sum(frames)', 'join', 5e5],
  ['doubles would round differently', 'sum(frames / 2)'],
  ['DISTINCT has no parts', 'count(distinct frames)'],
  ['both sides are added up', 'sum(frames), max(name)'],
  ['rows without a match count too', 'count(*)', 'left join'],
])('not if %s', (_, ...query) => expect(groupings(...query)).toBe(1));
