import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { splitScript } from '../../../engine/language.ts';
import { typeName } from '../../../engine/values.ts';
import { textLiteral } from '../../definitions.ts';
import { canBeKey, canMeasure, MEASURE_WORDS, type MeasureKind, type PivotSpec } from '../../pivot.ts';
import type { ResultHandle } from '../../queries.ts';
import { connect, numbers } from '../testing/connect.ts';
import { pivotQuery } from './hiveql.ts';

let skep: Awaited<ReturnType<typeof connect>>;

/** Each column's name, type and values. Doubles add up exactly, so that the order of adding does not matter. */
const COLUMNS: [name: string, type: string, values: string[]][] = [
  [
    's',
    'string',
    [
      'NULL',
      'null',
      'Total',
      '',
      ' a',
      'a ',
      'a',
      'A',
      "it's",
      'a`b',
      '${x}',
      'a\\b',
      'x\ny',
      'a;--b',
      'é😀',
      '“q”',
      'a / b',
    ],
  ],
  ['`it``s a.b`', 'varchar(5)', ['a', 'b', 'Total']],
  ['row_type', 'char(3)', ['a', 'b ', '']],
  ['total', 'int', ['-1', '0', '7', '2147483647']],
  ['big', 'bigint', ['9007199254740992', '9007199254740993', '-9223372036854775808', '3']],
  ['price', 'decimal(9,2)', ['0', '1.10', '-0.05', '9999999.99']],
  ['wide', 'decimal(38,18)', ['1', '1.000000000000000001', '-12345678901234567.5']],
  ['d', 'double', ['0.25', '1e10', '-0.0', '0', 'NaN', 'Infinity']],
  ['f', 'float', ['0.1', '2']],
  ['`date`', 'date', ['2024-02-29', '1969-12-31', '0001-01-01']],
  ['at', 'timestamp', ['2024-01-01 00:00:00', '2024-01-01 00:00:00.000000001']],
  ['ok', 'boolean', ['true', 'false']],
];

const SOURCES = [
  'select * from t',
  'select * from t where false',
  'select * from t a left join (select distinct s, ok from t) b on a.s = b.s -- two of s',
  'select a.*, a.s, b.* from t a join (select 1 big) b',
  'select s, upper(s) as S, total + 1, price s, array(big), ok is distinct from true ok, ok from t',
  'with u as (select s, big from t), v as (select * from u) select v.s, big, v.s from v',
  'from (select s, price from t) u select s, price, u.s',
  "select s, 'two\nlines' k, price from t union all select 'z', 'y', 1 order by s",
  'select ok, `date`, count(*), sum(price) from t group by ok, `date` with rollup',
];

beforeAll(async () => {
  skep = await connect({ batchSize: 16 });
  const cells = COLUMNS.map(([, type, values], at) =>
    fc
      .option(fc.constantFrom(...values), { freq: 4 })
      .map((value) => `cast(${value === null ? 'null' : textLiteral(value)} as ${type}) as c${at}`),
  );
  const rows = fc.sample(fc.tuple(...cells), { seed: 1, numRuns: 70 });
  await skep.query(
    `create table seeded stored as orc as ${rows.map((row) => `select ${row.join(', ')}`).join(' union all ')}`,
  );
  await skep.query(
    `create view t as select ${COLUMNS.map(([name], at) => `c${at} as ${name}`).join(', ')} from seeded`,
  );
}, 60_000);

const cellsOf = ({ id, rowCount }: ResultHandle) => skep.queries.fetchRows(id, 0, rowCount);
const headerOf = ({ columns }: ResultHandle) =>
  columns.map(({ name, type }) => `${name.toLowerCase()} ${typeName(type)}`);

function specsFor({ columns }: ResultHandle): fc.Arbitrary<PivotSpec> {
  const keys = [...columns.keys()].filter((at) => canBeKey(columns[at]!.type));
  const measures = columns.flatMap(({ type }, column) =>
    (Object.keys(MEASURE_WORDS) as MeasureKind[])
      .filter((kind) => canMeasure(kind, type))
      .map((kind) => ({ kind, column })),
  );
  return fc
    .record({
      order: fc.shuffledSubarray(keys, { minLength: keys.length }),
      rows: fc.nat(3),
      columns: fc.nat(2),
      measures: fc.shuffledSubarray([{ kind: 'count' as const }, ...measures], {
        minLength: 1,
        maxLength: 3,
      }),
      hasTotals: fc.boolean(),
    })
    .map(({ order, rows, columns: across, ...rest }) => ({
      ...rest,
      rows: order.slice(0, rows),
      columns: order.slice(rows, rows + across),
    }));
}

test.each(SOURCES)(
  'each pivot equals the answer of its HiveQL: %s',
  { timeout: 120_000 },
  async (statement) => {
    const result = await skep.query(statement);
    const numRuns = Number(process.env.SKEP_PIVOTS ?? 12) * (statement === SOURCES[0] ? 5 : 1);
    for (const spec of fc.sample(specsFor(result), {
      seed: SOURCES.indexOf(statement),
      numRuns,
      unbiased: true,
    })) {
      if (result.rowCount + spec.rows.length === 0 && !spec.hasTotals) continue;
      const pivot = await skep.results.pivot(result.id, spec);
      const script = splitScript(`${pivotQuery(statement, result.columns, spec, pivot)};`);
      expect(script).toHaveLength(1);
      const answer = await skep.query(script[0]!.text);
      expect(headerOf(pivot.table), script[0]!.text).toEqual(headerOf(answer));
      expect(await cellsOf(pivot.table), script[0]!.text).toEqual(await cellsOf(answer));
    }
  },
);

test('totals come from the rows, and NULL, "NULL" and totals stay apart', async () => {
  const { id } = await skep.query(
    `select stack(4, 'a', 'NULL', 1, 'a', 'NULL', 1, 'a', cast(null as string), 7, cast(null as string), 'Total', 7) as (r, c, n)`,
  );
  const pivot = (kind: MeasureKind) =>
    skep.results.pivot(id, { rows: [0], columns: [1], measures: [{ kind, column: 2 }], hasTotals: true });
  const { table } = await pivot('avg');
  expect(table.columns.map(({ name }) => name)).toEqual([
    'row_type',
    'r',
    'NULL',
    "'NULL'",
    "'Total'",
    'Total',
  ]);
  expect(table.firstRows).toEqual([
    [null, null, null, null, '7.0', '7.0'],
    [null, 'a', '7.0', '1.0', null, '3.0'],
    ['Total', null, '7.0', '1.0', '7.0', '4.0'],
  ]);
  expect((await pivot('distinct')).table.firstRows.at(-1)).toEqual(['Total', null, '1', '1', '1', '2']);
});

test('500 columns work, and more columns or too many cells are refused', async () => {
  const big = await connect();
  const { id } = await big.query(`select n, n % 500, n % 501 from ${numbers(21_000)}`);
  const pivot = (rows: number[], columns: number[]) =>
    big.results.pivot(id, { rows, columns, measures: [{ kind: 'count' }], hasTotals: false });
  expect((await pivot([], [1])).table.firstRows).toEqual([Array(500).fill('42')]);
  await expect(pivot([], [2])).rejects.toThrow('at most 500 columns');
  await expect(pivot([0], [1])).rejects.toThrow('at most 10,000,000 cells');
});

test('a statement that is no query has a pivot, but no HiveQL for it', async () => {
  const result = await skep.query('describe t');
  const spec: PivotSpec = { rows: [], columns: [], measures: [{ kind: 'count' }], hasTotals: true };
  const pivot = await skep.results.pivot(result.id, spec);
  expect(pivot.table.firstRows).toEqual([[`${COLUMNS.length}`]]);
  expect(() => pivotQuery('describe t', result.columns, spec, pivot)).toThrow('Only a SELECT');
});
