import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aggregateBySets, cubeSets } from '../../analyzer/grouping-sets.ts';
import { assign, passThrough, projected } from '../../plan/build.ts';
import { newColumn } from '../../plan/columns.ts';
import { TRUE } from '../../plan/conditions.ts';
import { BIGINT, INT } from '../../types/type.ts';
import { anyCall, bindCall, foldRows } from '../testing/calls.ts';
import { anyTable, rowsOf, SEEDED, tableOf } from '../testing/tables.ts';

test('the aggregates that are kept in numbers agree with their folds', async () => {
  const shapes = fc.array(anyCall, { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(anyTable(2), shapes, fc.boolean(), async ({ types, rows, seed }, calls, grouped) => {
      const { scan, columns } = tableOf(types, rows, seed);
      const aggregates = calls.map((call) => bindCall(call, columns[1]));
      const groups = new Map(grouped ? [] : [[undefined, []]]);
      for (const [key, value] of rows) {
        const group = grouped ? key : undefined;
        groups.set(group, [...(groups.get(group) ?? []), value]);
      }
      const expected = [...groups].map(([key, values]) => [
        ...(grouped ? [key] : []),
        ...aggregates.map((call) => foldRows(call, values)),
      ]);
      const keys = grouped ? [assign(columns[0])] : [];
      expect(await rowsOf({ kind: 'aggregate', input: scan, keys, aggregates })).toEqual(expected);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

test.each([1, 9, 3000])('two keys group alike in runs of up to %i rows', async (longest) => {
  await fc.assert(
    fc.asyncProperty(anyTable(2), async ({ types, rows: heads, seed }) => {
      const rows = heads.flatMap((row, at) => Array(1 + ((at * 7) % longest)).fill(row));
      const { scan, columns } = tableOf(types, rows, seed, 5000);
      const counts = new Map();
      for (const row of rows) {
        const name = row.map((value) => `${typeof value} ${value}`).join('|');
        counts.set(name, [...row, (counts.get(name)?.[2] ?? 0) + Number(row[0] !== null)]);
      }
      const aggregates = [bindCall({ name: 'count', distinct: false }, columns[0])];
      const plan = {
        kind: 'aggregate',
        input: scan,
        keys: columns.map((column) => assign(column)),
        aggregates,
      };
      expect(await rowsOf(plan, { batchSize: 5000 })).toEqual([...counts.values()]);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test('grouping sets give the groups that their copies of the rows would', async () => {
  await fc.assert(
    fc.asyncProperty(anyTable(3), anyCall, async ({ types, rows, seed }, call) => {
      const { scan, columns } = tableOf(types, rows, seed);
      const keys = columns.slice(0, 2).map((column) => assign(column));
      const plain = { kind: 'aggregate', input: scan, keys, aggregates: [bindCall(call, columns[2])] };
      const plan = aggregateBySets(plain, cubeSets(2).slice(0, 3), newColumn('id', BIGINT));
      // An operator in between hides the sets from the aggregate.
      const general = { ...plan, input: { kind: 'filter', input: plan.input, condition: TRUE } };
      expect(await rowsOf(plan)).toEqual(await rowsOf(general));
    }),
    SEEDED,
  );
});

test('aggregates that are shared read their table once', async () => {
  const { scan, columns } = tableOf([INT], [[1], [2]]);
  const aggregates = [bindCall({ name: 'sum', distinct: false }, columns[0])];
  const sum = { kind: 'aggregate', input: scan, keys: [], aggregates };
  const total = { ...projected(sum, [passThrough(aggregates[0].column)]), sharedAs: 1 };
  const unread = { ...total, input: { ...sum, input: { ...scan } } };
  const union = { kind: 'union', inputs: [total, unread], columns: [aggregates[0].column] };
  expect(await rowsOf(union)).toEqual([[3], [3]]);
});
