import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';

const cell = fc.option(fc.integer({ min: 0, max: 4 }).map(String), { freq: 6 });
const smallTable = fc.array(fc.tuple(cell, cell), { maxLength: 12, size: 'max' });
/** Too long to be kept whole, and long enough that the optimiser holds the other side. */
const padding = Array.from({ length: 5100 }, (_, at) => [String(100 + at), '1']);
const table = fc.oneof(
  { weight: 5, arbitrary: smallTable },
  {
    weight: 1,
    arbitrary: fc
      .tuple(smallTable, fc.boolean())
      .map(([rows, isFirst]) => (isFirst ? [...rows, ...padding] : [...padding, ...rows])),
  },
);
const setting = fc.record({
  reducers: fc.constantFrom(1, 3),
  converts: fc.boolean(),
  batchSize: fc.constantFrom(5, 65_536),
});

const equal = (l, r) => l[0] !== null && l[0] === r[0];
const CONDITIONS = {
  'l.k = r.k': equal,
  'l.k <=> r.k': (l, r) => l[0] === r[0],
  'l.k = r.k and l.v < r.v': (l, r) => equal(l, r) && l[1] !== null && r[1] !== null && +l[1] < +r[1],
};

async function run(sql, tables, { reducers, converts, batchSize }) {
  const isLong = Object.values(tables).some((rows) => rows.length > 100);
  const workspace = await openWorkspace({
    picturesShuffles: true,
    batchSize: isLong ? batchSize * 200 : batchSize,
  });
  const session = await workspace.openSession();
  for (const [name, rows] of Object.entries(tables)) {
    await session.execute(
      `create table ${name} (k int, v int) row format delimited fields terminated by ','`,
    );
    await workspace.writeFile(
      `/user/hive/warehouse/${name}/rows`,
      rows.map((row) => `${row.join()}\n`).join(''),
    );
  }
  await session.execute(`set mapreduce.job.reduces=${reducers}`);
  await session.execute(`set hive.auto.convert.join=${converts}`);
  const result = await session.execute(sql);
  const [{ stages, shuffles }] = result.stageGraphs;
  return { rows: await result.textRows(), reducerStarts: result.reducerStarts, stages, picture: shuffles[0] };
}

const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

/** Each row no more often than `all` has it. */
function expectAmong(some, all) {
  const left = sorted(all);
  const missing = sorted(some).filter(
    (row) => !left.includes(row) || left.splice(left.indexOf(row), 1).length === 0,
  );
  expect(missing).toEqual([]);
}

function rowsOf({ sent }, places, input = 0) {
  return places
    .map((at) => sent[at])
    .filter((row) => row.input === input)
    .map(({ key, cells }) => [...key, ...cells]);
}

test('the rows that a join shows make just the rows that it shows, in the stage that the graph has', async () => {
  const type = fc.constantFrom('', 'left', 'right', 'full');
  const on = fc.constantFrom(...Object.keys(CONDITIONS));
  let pictures = 0;
  await fc.assert(
    fc.asyncProperty(table, table, type, on, setting, async (l, r, type, on, setting) => {
      const { rows, stages, picture } = await run(
        `select * from l ${type} join r on ${on}`,
        { l, r },
        setting,
      );
      const isSmall = l.length + r.length < 100;
      if (isSmall && !picture) expect(rows).toEqual([]);
      if (!picture) return;
      pictures++;
      const matches = CONDITIONS[on];
      const tables = picture.inputs.map(({ name }) => ({ l, r })[name]);
      const [leftInput, rightInput] = picture.inputs[0].name === 'l' ? [0, 1] : [1, 0];
      expect(picture.inputs.map((input) => input.rows)).toEqual(tables.map(({ length }) => length));
      expect(picture.outputRows).toBe(rows.length);
      for (const input of [0, 1])
        expectAmong(rowsOf(picture, [...picture.sent.keys()], input), tables[input]);

      for (const { received, unshown, output, reducer } of picture.calls) {
        const [lefts, rights] = [rowsOf(picture, received, leftInput), rowsOf(picture, received, rightInput)];
        const alone = {
          left: lefts.filter((row) => !r.some((other) => matches(row, other))),
          right: rights.filter((row) => !l.some((other) => matches(other, row))),
        };
        const pairs = lefts.flatMap((a) => rights.filter((b) => matches(a, b)).map((b) => [a, b]));
        // Any row that has a partner is shown with one.
        expect(new Set([...pairs.flat(), ...alone.left, ...alone.right]).size).toBe(received.length);
        if (type === 'left' || type === 'full') pairs.push(...alone.left.map((row) => [row, [null, null]]));
        if (type === 'right' || type === 'full') pairs.push(...alone.right.map((row) => [[null, null], row]));
        expectAmong(
          pairs.map((pair) => pair.flat()),
          rows,
        );
        const drawn = pairs.map((pair) => [...pair[leftInput], ...pair[rightInput].slice(type ? 0 : 1)]);
        expect(sorted(output)).toEqual(sorted(drawn));
        expect(received.map((at) => picture.sent[at].reducer)).toEqual(received.map(() => reducer));

        if (isSmall) expect(unshown).toBeDefined();
        for (const input of unshown ? [0, 1] : []) {
          const shown = rowsOf(picture, received, input);
          if (shown.length > 0 && picture.droppedEarly === 0)
            expect(shown.length + unshown[input]).toBe(
              tables[input].filter(([key]) => key === shown[0][0]).length,
            );
        }
      }

      const stage = stages.find(({ name }) => name === picture.stage);
      const join = stage.operators.find(({ title }) => title.endsWith('Join Operator'));
      expect(join.rows).toBe(rows.length);
      if (picture.broadcast === undefined) {
        expect([join.title, ...stage.inputs.map(({ edge }) => edge)]).toEqual([
          'Merge Join Operator',
          'shuffle',
          'shuffle',
        ]);
        expect(setting.converts && isSmall && ['', 'left'].includes(type)).toBe(false);
      } else {
        const held = picture.inputs[picture.broadcast].name;
        const [scan] = stages.find(({ name }) => name === join.heldStage).operators;
        expect([setting.converts, join.title, new Map(scan.details).get('alias')]).toEqual([
          true,
          'Map Join Operator',
          held,
        ]);
        expect({ l: ['', 'right'], r: ['', 'left'] }[held]).toContain(type);
      }
    }),
    { seed: 1, numRuns: 250 },
  );
  expect(pictures).toBeGreaterThan(150);
}, 60_000);

test('the rows of a group, shown and not, add up to its totals', async () => {
  await fc.assert(
    fc.asyncProperty(table, setting, async (t, setting) => {
      const { rows, picture } = await run('select k, count(*), sum(v) from t group by k', { t }, setting);
      expect(picture === undefined).toBe(t.length === 0);
      if (!picture) return;
      expect([picture.inputs[0].rows, picture.outputRows]).toEqual([t.length, rows.length]);
      for (const { received, unshown, output } of picture.calls) {
        const group = t.filter(([key]) => key === output[0][0]);
        expect(rowsOf(picture, received)).toEqual(group.slice(0, received.length));
        expectAmong(output, rows);
        if (t.length < 100) expect(received.length + unshown[0]).toBe(Number(output[0][1]));
      }
    }),
    { seed: 1, numRuns: 50 },
  );
}, 60_000);

test('a reducer is shown with rows that it got, in the order that it gave them', async () => {
  const clause = fc.constantFrom(
    'sort by k, v',
    'sort by k desc, v nulls last',
    'distribute by k sort by v desc',
    'distribute by k',
    'cluster by k',
  );
  await fc.assert(
    fc.asyncProperty(smallTable, clause, setting, async (t, clause, setting) => {
      const { rows, reducerStarts, picture } = await run(`select k, v from t ${clause}`, { t }, setting);
      for (const { reducer, unshown, output } of t.length > 0 ? picture.calls : []) {
        const share = rows.slice(reducerStarts[reducer], reducerStarts[reducer + 1]);
        expect(output.length + unshown[0]).toBe(share.length);
        const unseen = [...output];
        for (const row of share) if (JSON.stringify(row) === JSON.stringify(unseen[0])) unseen.shift();
        expect(unseen).toEqual([]);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
}, 60_000);
