import { expect, test } from 'vitest';
import { planOf } from './testing/plans.ts';

test('finds the key of a comma join, and carries a constant across it', () => {
  const query = 'select k.name from hives h, keepers k where h.keeper = k.id and k.id = 7';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project name
      join inner key (keeper = id)
        filter (keeper = 7)
          scan h [keeper]
        filter (id = 7)
          scan k [id, name]"
  `);
});

test('gives each table what an OR demands of it', () => {
  const query =
    "select h.id from hives h join keepers k on h.keeper = k.id where (h.frames = 8 and k.town = 'Ely') or (h.frames = 10 and k.town = 'Diss')";
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project id
      join inner key (keeper = id) if (((frames = 8) and (town = 'Ely')) or ((frames = 10) and (town = 'Diss')))
        filter (frames in (8, 10))
          scan h [id, keeper, frames]
        filter (town in ('Ely', 'Diss'))
          scan k [id, town]"
  `);
});

test('makes an outer join inner when WHERE drops the padded rows', () => {
  const query = 'select k.name from keepers k left join hives h on h.keeper = k.id where h.frames > 8';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project name
      join inner key (id = keeper)
        scan k [id, name]
        project keeper
          filter (frames > 8)
            scan h [keeper, frames]"
  `);
});

test('keeps an outer join whose padded rows can pass', () => {
  const query =
    "select k.name from keepers k left join hives h on h.keeper = k.id and h.frames > 8 and k.town = 'Ely' where h.id is null";
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project name
      filter (id is null)
        join left key (id = keeper) if (town = 'Ely')
          scan k [id, name, town]
          project id, keeper
            filter (frames > 8)
              scan h [id, keeper, frames]"
  `);
});

test('turns IN and NOT EXISTS into semi and anti joins', () => {
  const query =
    'select name from keepers k where id in (select keeper from hives) and not exists (select 1 from visits where hive = k.id)';
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project name
      join anti key (id = hive)
        join semi key (id = keeper)
          scan k [id, name]
          project keeper
            scan hives [keeper]
        scan visits [hive]"
  `);
});

test('keeps a mark that an OR needs', () => {
  const query = "select name from keepers where town = 'Ely' or id in (select keeper from hives)";
  expect(planOf(query)).toMatchInlineSnapshot(`
    "project name
      filter ((town = 'Ely') or in)
        join mark key (id = keeper)
          scan keepers [id, name, town]
          project keeper
            scan hives [keeper]"
  `);
});
