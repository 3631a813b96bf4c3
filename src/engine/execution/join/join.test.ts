import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joined } from '../../plan/build.ts';
import { newColumn } from '../../plan/columns.ts';
import { comparison, not } from '../../plan/conditions.ts';
import { joinRangeOf } from '../../plan/join-range.ts';
import { comparatorFor } from '../../types/compare.ts';
import { BOOLEAN, INT, STRING } from '../../types/type.ts';
import { anyRows, anyType, rowsOf, SEEDED, tableOf } from '../testing/tables.ts';

const unordered = (rows) =>
  rows.map((row) => JSON.stringify(row.map((value) => `${typeof value} ${value}`))).sort();

function nestedLoops(type, left, right, matches) {
  const padding = [null, null, null];
  const rows = left.flatMap((a) => {
    const found = right.filter((b) => matches(a, b));
    if (type === 'mark') return [[...a, found.length > 0]];
    if (type === 'semi' || type === 'anti') return found.length > 0 === (type === 'semi') ? [a] : [];
    if (found.length === 0 && (type === 'left' || type === 'full')) return [[...a, ...padding]];
    return found.map((b) => [...a, ...b]);
  });
  const unmatched =
    type === 'right' || type === 'full' ? right.filter((b) => !left.some((a) => matches(a, b))) : [];
  return [...rows, ...unmatched.map((b) => [...padding, ...b])];
}

const anyJoin = fc.record({
  type: fc.constantFrom('inner', 'left', 'right', 'full', 'semi', 'anti', 'mark'),
  build: fc.constantFrom('left', 'right'),
  nullSafe: fc.array(fc.boolean(), { maxLength: 2 }),
  hasCondition: fc.boolean(),
});

function planAndModel({ type, build, nullSafe, hasCondition }, types, left, right) {
  const plan = {
    kind: 'join',
    type,
    build,
    left: left.scan,
    right: right.scan,
    keys: nullSafe.map((safe, at) => ({ left: left.columns[at], right: right.columns[at], nullSafe: safe })),
    condition: hasCondition ? comparison('<', left.columns[2], right.columns[2]) : undefined,
    mark: type === 'mark' ? newColumn('mark', BOOLEAN) : undefined,
  };
  const compare = (a, b, at) => comparatorFor(types[at])(a[at], b[at]);
  const matches = (a, b) =>
    nullSafe.every((safe, at) => (safe || a[at] !== null) && compare(a, b, at) === 0) &&
    (!hasCondition || (a[2] !== null && compare(a, b, 2) < 0));
  return { plan, model: (leftRows, rightRows) => nestedLoops(type, leftRows, rightRows, matches) };
}

const threeTables = fc
  .tuple(anyType, anyType, anyType)
  .chain((types) => fc.tuple(fc.constant(types), anyRows(types), anyRows(types), anyRows(types), fc.nat(5)));

test('every kind of join agrees with nested loops', async () => {
  await fc.assert(
    fc.asyncProperty(anyJoin, threeTables, async (shape, [types, left, right, , seed]) => {
      const { plan, model } = planAndModel(
        shape,
        types,
        tableOf(types, left, seed),
        tableOf(types, right, seed + 1),
      );
      const rows = await rowsOf(plan);
      expect(unordered(rows)).toEqual(unordered(model(left, right)));
      if (shape.build === 'right') expect(rows).toEqual(model(left, right));
    }),
    SEEDED,
  );
});

test('key filters handed through another join change no answer', async () => {
  await fc.assert(
    fc.asyncProperty(
      anyJoin,
      threeTables,
      fc.boolean(),
      async (shape, [types, left, right, wanted, seed], onRight) => {
        const [a, b, c] = [left, right, wanted].map((rows) => tableOf(types, rows, seed));
        const { plan, model } = planAndModel(shape, types, a, b);
        const at = onRight && !['semi', 'anti', 'mark'].includes(shape.type) ? 3 : 0;
        const keys = [{ left: (at ? b : a).columns[0], right: c.columns[0], nullSafe: true }];
        const expected = model(left, right).filter((row) => wanted.some(([key]) => Object.is(key, row[at])));
        const rows = await rowsOf({ kind: 'join', type: 'semi', left: plan, right: c.scan, keys });
        expect(unordered(rows)).toEqual(unordered(expected));
      },
    ),
    SEEDED,
  );
});

test('a scalar subquery may match once only', async () => {
  const single = (rightRows) => {
    const [left, right] = [tableOf([INT], [[1], [2]]), tableOf([INT], rightRows)];
    const keys = [{ left: left.columns[0], right: right.columns[0], nullSafe: false }];
    return rowsOf({ kind: 'join', type: 'single', left: left.scan, right: right.scan, keys });
  };
  expect(await single([[2], [3], [3]])).toEqual([
    [1, null],
    [2, 2],
  ]);
  await expect(single([[2], [2]])).rejects.toThrow('more than one row');
});

test('a join on a range gives the rows of a nested loop, in their order', async () => {
  const numbers = anyType
    .filter((type) => type !== STRING)
    .chain((type) => fc.tuple(fc.constant(type), anyRows([type]), anyRows([type, type])));
  const shapes = fc.tuple(
    fc.constantFrom('inner', 'left', 'full', 'semi', 'anti'),
    fc.constantFrom('>', '>='),
    fc.nat(7),
  );
  await fc.assert(
    fc.asyncProperty(numbers, shapes, async ([type, points, ranges], [kind, above, seed]) => {
      const [left, right] = [tableOf([type], points, seed), tableOf([type, type], ranges, seed + 1)];
      const terms = [
        comparison(above, left.columns[0], right.columns[0]),
        comparison('>=', right.columns[1], left.columns[0]),
      ];
      const ranged = joined(kind, left.scan, right.scan, terms);
      const looped = joined(
        kind,
        left.scan,
        right.scan,
        terms.map((term) => not(not(term))),
      );
      expect([joinRangeOf(ranged, 'right'), joinRangeOf(looped, 'right')].map(Boolean)).toEqual([
        true,
        false,
      ]);
      expect(await rowsOf(ranged)).toEqual(await rowsOf(looped));
    }),
    SEEDED,
  );
});
