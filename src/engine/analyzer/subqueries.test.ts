import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { optimizeChecked, planOf, statisticsOf } from '../optimizer/testing/plans.ts';
import { analyze } from './testing/catalog.ts';
import { anyPairTables, linesOf, PAIR_TABLES } from './testing/run-query.ts';

const known = (...values) => !values.includes(null);
const present = (values) => values.filter((value) => value !== null);
const max = (values) => (present(values).length > 0 ? Math.max(...present(values)) : null);
const descending = (values) => values.toSorted((x, y) => (y ?? -1) - (x ?? -1));

function isIn(value, candidates) {
  if (value !== null && candidates.includes(value)) return true;
  return candidates.length > 0 && !known(value, ...candidates) ? null : false;
}

/** How the subquery's rows depend on the outer row. */
const LINKS: [string, (outer, inner) => boolean][] = [
  ['true', () => true],
  ['s.a = r.a', (outer, inner) => known(outer, inner) && inner === outer],
  ['s.a < r.a', (outer, inner) => known(outer, inner) && inner < outer],
  ['(s.a = r.a or r.a is null)', (outer, inner) => outer === null || inner === outer],
  ['r.a = 1', (outer) => outer === 1],
];

/** Each form, with its value for the outer `b` and the inner values of `b`. */
const FORMS: [string, (b, inner) => unknown][] = [
  ['exists (select 1 ROWS)', (_, inner) => inner.length > 0],
  ['exists (select max(s.b) ROWS)', () => true],
  ['exists (select count(*) ROWS having count(*) > 1)', (_, inner) => inner.length > 1],
  ['r.b in (select s.b ROWS)', isIn],
  ['r.b not in (select distinct s.b ROWS)', (b, inner) => (isIn(b, inner) === null ? null : !isIn(b, inner))],
  ['r.b in (select count(*) ROWS)', (b, inner) => isIn(b, [inner.length])],
  [
    'r.b in (select s.b ROWS order by s.b desc limit 2)',
    (b, inner) => isIn(b, descending(inner).slice(0, 2)),
  ],
  [
    'r.b in (select max(s.b) over () ROWS)',
    (b, inner) =>
      isIn(
        b,
        inner.map(() => max(inner)),
      ),
  ],
  ['(select count(s.b) + 1 ROWS)', (_, inner) => present(inner).length + 1],
  ['(select count(*) ROWS limit 1)', (_, inner) => inner.length],
  ['(select coalesce(max(s.b), -1) ROWS)', (_, inner) => max(inner) ?? -1],
  ['(select s.b ROWS order by s.b desc limit 1, 1)', (_, inner) => descending(inner)[1] ?? null],
];

describe.each(FORMS)('%s', (form, model) => {
  test.each(LINKS)('is what nested loops give, where %s', async (link, matches) => {
    const subquery = form.replace('ROWS', `from s where ${link}`);
    const { plan } = analyze(`select r.a, r.b, ${subquery} from r`, PAIR_TABLES);
    const optimized = optimizeChecked(plan, statisticsOf({}));
    await fc.assert(
      fc.asyncProperty(anyPairTables, async (tables) => {
        const inner = (a) => tables.s.filter((row) => matches(a, row[0])).map((row) => row[1]);
        const expected = tables.r.map(([a, b]) => JSON.stringify([a, b, model(b, inner(a))])).sort();
        expect(await linesOf(plan, tables)).toEqual(expected);
        expect(await linesOf(optimized, tables)).toEqual(expected);
      }),
      { seed: 2027, numRuns: 20 },
    );
  });
});

test('a correlated aggregate is grouped once and joined by a hash key', () => {
  const query =
    'select id from hives h where frames > (select avg(frames) from hives where keeper = h.keeper)';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      join inner key (keeper = keeper) if (cast(frames as double) > avg)
        scan h [id, keeper, frames]
        aggregate by [keeper] avg(cast(frames as double))
          scan hives [keeper, frames]"
  `);
});

test('a correlation that is no equality is worked out once for each distinct outer value', () => {
  const query = 'select id, (select count(*) from hives where frames > h.frames) as larger from hives h';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id, coalesce(count, 0) as larger
      join left key (frames <=> frames)
        scan h [id, frames]
        aggregate by [frames] count()
          join inner if (frames > frames)
            scan hives [frames]
            aggregate by [frames]
              scan h [frames]"
  `);
});
