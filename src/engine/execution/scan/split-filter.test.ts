import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openWorkspace } from '../../../node/index.ts';
import { Batch } from '../../columns/batch.ts';
import { vectorOf } from '../../columns/vector.ts';
import { orcFormat } from '../../formats/orc/format.ts';
import { parquetFormat } from '../../formats/parquet/format.ts';
import { layoutOf } from '../../formats/testing/files.ts';
import { joinBytes } from '../../types/bytes.ts';
import { casterFor } from '../../types/cast.ts';
import { STRING, typeName } from '../../types/type.ts';

const LONG = 'x'.repeat(300);
/** For each type, values in order, with those at which statistics go wrong. */
const VALUES = {
  int: ['-2147483648', '-1', '0', '7', '300', '2147483647'],
  bigint: ['-9223372036854775808', '-9007199254740993', '0', '9007199254740992', '9007199254740993'],
  double: ['-Infinity', '-1.5', '-0.0', '0.0', '0.1', 'Infinity', 'NaN'],
  float: ['-1.5', '0.1', '7', 'NaN'],
  'decimal(20,2)': ['-100000000000000000.01', '-0.01', '0', '0.1', '7', '100000000000000000.01'],
  string: ['', ' ', '10', '7', 'a', 'aé', 'b', `${LONG}a`, `${LONG}b`, 'é', '\uffee', '😀'],
  'char(3)': ['', 'a', 'a\u0001', 'a b', 'b'],
  'varchar(3)': ['', 'a', 'abc', 'é'],
  date: ['1500-02-28', '1969-12-31', '1970-01-01', '2024-02-29'],
  timestamp: [
    '1969-12-31 23:59:58.5',
    '1970-01-01 00:00:00',
    '2024-02-29 00:00:00.000000001',
    '2024-02-29 00:00:00.0009',
  ],
};
const TYPES = Object.keys(VALUES);
const LAYOUT = layoutOf(TYPES.map((type, at) => `c${at}:${type}`).join());

/** A few neighbouring values, so that the bounds of splits differ. */
const splits = fc.array(
  fc.tuple(
    ...Object.values(VALUES).map((values) =>
      fc
        .nat(values.length - 1)
        .chain((first) =>
          fc.array(fc.constantFrom(null, ...values.slice(first, first + 3)), { minLength: 2, maxLength: 2 }),
        ),
    ),
  ),
  { minLength: 12, maxLength: 12 },
);

const term = fc.nat(TYPES.length - 1).chain((at) => {
  const typed = fc.constantFrom(...VALUES[TYPES[at]].map((text) => `cast('${text}' as ${TYPES[at]})`));
  const constant = at <= 4 ? fc.oneof(typed, typed, fc.constantFrom('7', '0.1', "'7'", 'null')) : typed;
  const column =
    at <= 1 ? fc.constantFrom(`c${at}`, `c${at}`, `cast(c${at} as tinyint)`) : fc.constant(`c${at}`);
  const operator = fc.constantFrom('=', '<>', '<', '<=', '>', '>=', '<=>');
  return fc
    .tuple(column, operator, constant, constant)
    .chain(([c, is, a, b]) =>
      fc.constantFrom(
        `${c} ${is} ${a}`,
        `${a} ${is} ${c}`,
        `not (${c} ${is} ${a})`,
        `${c} in (${a}, ${b})`,
        `${c} between ${a} and ${b}`,
        `${c} is null`,
        `${c} is not null`,
      ),
    );
});
const condition = fc.oneof(
  term,
  term,
  fc.tuple(term, fc.constantFrom('and', 'or'), term).map((parts) => parts.join(' ')),
);

async function tableOf(name, format, content, columns = LAYOUT.columns.map(({ type }) => typeName(type))) {
  const parts = [];
  const writer = format.createWriter(LAYOUT, async (bytes) => void parts.push(bytes));
  for (const split of content) {
    const vectors = LAYOUT.columns.map(({ type }, at) =>
      vectorOf(
        type,
        split[at].map((text) => (text === null ? null : casterFor(STRING, type)(text))),
      ),
    );
    await writer.write(new Batch(2, vectors));
    await writer.flush();
  }
  await writer.close();
  const workspace = await openWorkspace();
  const session = await workspace.openSession();
  await workspace.writeFile('/in/part', joinBytes(parts));
  await session.execute(
    `create external table t (${columns.map((type, at) => `c${at} ${type}`)}) stored as ${name} location '/in'`,
  );
  return async (sql) => {
    const result = await session.execute(sql);
    return {
      rows: await result.textRows(),
      skipped: Number(/Skipped (\d+) of 12/.exec(JSON.stringify(result.log))?.[1] ?? 0),
    };
  };
}

describe.each([
  ['orc', orcFormat],
  ['parquet', parquetFormat],
])('%s', (name, format) => {
  const [content] = fc.sample(splits, { seed: 16, numRuns: 1 });

  async function skippedBy(run, conditions) {
    let skipped = 0;
    for (const where of conditions) {
      const skipping = await run(`select * from t where ${where}`);
      // A sample is never skipped in.
      const plain = await run(`select * from t tablesample (1000 rows) where ${where}`);
      expect(plain.skipped).toBe(0);
      expect(skipping.rows, where).toEqual(plain.rows);
      skipped += skipping.skipped;
    }
    return skipped;
  }

  test('skipping splits changes no answer', async () => {
    const conditions = fc.sample(condition, { seed: 16, numRuns: 150 });
    expect(await skippedBy(await tableOf(name, format, content), conditions)).toBeGreaterThan(150);
  });

  test('statistics do not speak for a column whose type has changed', async () => {
    const run = await tableOf(name, format, content, ['tinyint', 'string']);
    expect(await skippedBy(run, ['c0 is null', "c1 < '-91'", "c1 > '1'"])).toBe(0);
  });

  test('EXPLAIN shows what the scan is given', async () => {
    const run = await tableOf(name, format, content);
    const { rows } = await run('explain select c0 from t where 7 < c0 and length(c5) = 1');
    expect(rows.flat().map((line) => line.trim())).toContain('statistics filter: (c0 > 7)');
  });
});

test('rows keep their numbers after a skipped stripe, so UPDATE and DELETE change the right ones', async () => {
  const session = await (await openWorkspace()).openSession();
  await session.execute(
    "create table t (id int, n int) stored as orc tblproperties ('transactional'='true')",
  );
  await session.execute(
    "insert into t select p, 0 from (select posexplode(split(space(139999), ' ')) as (p, x)) s",
  );
  const { log } = await session.execute('delete from t where id = 135000');
  expect(JSON.stringify(log)).toMatch(/Skipped \d+ of/);
  await session.execute('update t set n = 1 where id between 135001 and 135002');
  const totals = await session.execute('select count(*), sum(id), sum(n * id) from t');
  expect(await totals.textRows()).toEqual([['139999', String(70_000 * 139_999 - 135_000), '270003']]);
});
