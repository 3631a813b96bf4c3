import { describe, expect, test } from 'vitest';
import { optimize } from '../optimizer/optimize.ts';
import { statisticsOf } from '../optimizer/testing/plans.ts';
import { analyze, tableWith } from './testing/catalog.ts';

function refusalOf(query) {
  try {
    analyze(query);
  } catch (error) {
    return error;
  }
  throw new Error(`Accepted: ${query}`);
}

const edited = (query, { span, text }) => query.slice(0, span.start) + text + query.slice(span.end);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe('an error points at its cause, and its fix gives a sound query', () => {
  test.each([
    ['select nmae from keepers', 10004, 'nmae', 'select name from keepers'],
    ['select k.twon from keepers k', 10002, 'twon', 'select k.town from keepers k'],
    ['select keeper.id from keepers', 10004, 'keeper', 'select keepers.id from keepers'],
    ['select * from hivs', 10001, 'hivs', 'select * from hives'],
    ['select now()', 10011, 'now', 'select current_timestamp()'],
    ['select uper(name) from keepers', 10011, 'uper', 'select upper(name) from keepers'],
    ['select id from hives, keepers', undefined, 'id', 'select hives.id from hives, keepers'],
    [
      'select town, name from keepers group by town',
      10025,
      'name',
      'select town, name from keepers group by town, name',
    ],
    [
      'select id + 1 as next from hives where next * 2 > 3',
      10004,
      'next',
      'select id + 1 as next from hives where (id + 1) * 2 > 3',
    ],
    [
      'select lower(town) t from keepers group by t',
      10004,
      't',
      'select lower(town) t from keepers group by lower(town)',
    ],
  ])('%s', (query, code, blamed, fixed) => {
    const error = refusalOf(query);
    expect(error.code).toBe(code);
    expect(query.slice(error.span.start, error.span.end)).toBe(blamed);
    expect(edited(query, error.fix)).toBe(fixed);
    expect(analyze(fixed).notes).toEqual([]);
  });
});

describe('a note has a fix that earns none', () => {
  const join = 'select name from keepers k left join hives h on h.keeper = k.id';
  const padded = 'select k.id, nvl(h.frames, 0) from keepers k left join hives h on h.keeper = k.id';
  test.each([
    [
      'and-before-or',
      'select id from hives where id = 1 or id = 2 and frames > 8',
      'select id from hives where (id = 1 or id = 2) and frames > 8',
    ],
    [
      'and-before-or',
      'select id from hives where frames > 8 and id = 1 or id = 2',
      'select id from hives where frames > 8 and (id = 1 or id = 2)',
    ],
    ['equals-null', 'select id from hives where keeper = null', 'select id from hives where keeper IS NULL'],
    [
      'equals-null',
      'select id from hives where null != keeper',
      'select id from hives where keeper IS NOT NULL',
    ],
    [
      'not-in-null',
      'select id from hives where id not in (1, null)',
      'select id from hives where id not in (1)',
    ],
    ['where-undoes-outer-join', `${padded} where h.frames > 8`, `${padded} AND h.frames > 8`],
    [
      'where-undoes-outer-join',
      `${padded} where k.id > 1 and h.frames > 8`,
      `${padded} AND h.frames > 8 where k.id > 1`,
    ],
  ])('%s: %s', (cause, query, fixed) => {
    const { notes } = analyze(query);
    expect(notes.map((note) => note.cause)).toEqual([cause]);
    expect(edited(query, notes[0].fix)).toBe(fixed);
    expect(analyze(fixed).notes).toEqual([]);
  });

  test.each([
    'select id from hives where id = 1 or (id = 2 and frames > 8)',
    'select id from hives where id = 1 and frames = 8 or id = 2 and frames = 10',
    'select id from hives where keeper <=> null or id in (1, null)',
    `${join} where h.id is null`,
    `${join} where h.frames > 8`,
    `${join} where h.frames > 8 or h.id is null`,
    'select * from (select id from hives order by id limit 3) h',
  ])('none for %s', (query) => expect(analyze(query).notes).toEqual([]));
});

describe('large statements', () => {
  const planned = (query, tables?) => optimize(analyze(query, tables).plan, statisticsOf({ hives: 1e6 }));
  const names = many(2000, (i) => `c${i}`);

  test.each([
    [
      '2,000 ORs',
      `select id from hives where ${many(2000, (i) => `(id = ${i} and frames > ${i})`).join(' or ')}`,
    ],
    [
      '20,000 rows of VALUES',
      `select * from (values ${many(20_000, (i) => `(${-i}, 'a', ${i}.5)`).join()}) v`,
    ],
    ['1,000 branches of a union', many(1000, (i) => `select ${i} from hives`).join(' union all ')],
    [
      '150 joins',
      `select 1 from hives h0 ${many(150, (i) => `join hives h${i + 1} on h${i + 1}.id = h${i}.id`).join(' ')}`,
    ],
    [
      'a value doubled at each of 60 levels',
      `with t0 as (select id from hives)${many(60, (i) => `, t${i + 1} as (select id + id as id from t${i})`).join('')} select * from t60 where id > 1`,
    ],
  ])('%s can be planned', (_, query) => expect(planned(query).kind).toMatch(/project|union/));

  test('2,000 columns can be grouped', () => {
    const wide = tableWith(
      'wide',
      names.map((name) => `${name} int`),
    );
    expect(
      planned(`select ${names.join()} from wide group by ${names.join()} order by ${names.join()}`, [wide])
        .kind,
    ).toBe('sort');
  });

  test.each([
    [
      `with t0 as (select 1 id)${many(200, (i) => `, t${i + 1} as (select id from t${i})`).join('')} select * from t200`,
      '100 queries within',
    ],
    [
      `with t0 as (select 1 id)${many(40, (i) => `, t${i + 1} as (select a.id from t${i} a, t${i} b)`).join('')} select * from t40`,
      '20,000 queries',
    ],
    [`select 1 from ${many(300, (i) => `hives h${i}`).join()}`, '200 tables'],
    [`select 1 from hives group by ${many(13, (i) => `id + ${i}`).join()} with cube`, '4,096 grouping sets'],
  ])('one past a limit is refused in words (%#)', (query, limit) =>
    expect(refusalOf(query).message).toContain(limit),
  );
});
