// Each operator by each shape of column.
import { Random } from '../../src/samples/random.ts';
import { NULL, type RowSink, timestampText } from '../data-files.ts';
import { longId, wordsFor } from '../values.ts';
import { type BenchQuery, table, type Workload } from '../workload.ts';

interface Shape {
  readonly name: string;
  readonly type: string;
  /** How many different values there are, for so many rows. */
  readonly count: (rows: number) => number;
  readonly make: (random: Random, words: Vocabulary) => string | number;
  /** A constant that about half of the values are below. */
  readonly middle: string;
  readonly nullShare?: number;
  readonly skew?: number;
}

type Vocabulary = Record<'latin' | 'other', readonly string[]>;

const phrase = (random: Random, words: readonly string[], count: number) =>
  Array.from({ length: count }, () => random.pick(words)).join(' ');
const someInteger = (random: Random) => random.between(0, 2e9);

const SHAPES: readonly Shape[] = [
  {
    name: 'small_int',
    type: 'INT',
    count: () => 1000,
    make: (random) => random.between(0, 5000),
    middle: '2500',
  },
  { name: 'long_id', type: 'BIGINT', count: (rows) => rows / 4, make: longId, middle: '4611686018427387904' },
  {
    name: 'amount',
    type: 'DECIMAL(12,2)',
    count: (rows) => rows / 10,
    make: (random) => (random.between(0, 1e7) / 100).toFixed(2),
    middle: '50000.00',
  },
  {
    name: 'measure',
    type: 'DOUBLE',
    count: (rows) => rows / 2,
    make: (random) => (random.fraction() * 1000).toFixed(9),
    middle: '500',
  },
  {
    name: 'moment',
    type: 'TIMESTAMP',
    count: (rows) => rows / 2,
    make: (random) => timestampText(Date.UTC(2024, 0, 1) + random.between(0, 366 * 86_400) * 1000),
    middle: "timestamp '2024-07-01 00:00:00'",
  },
  {
    name: 'label',
    type: 'STRING',
    count: () => 500,
    make: (random, { latin }) => phrase(random, latin, 2),
    middle: "'m'",
  },
  {
    name: 'unique_text',
    type: 'STRING',
    count: (rows) => rows,
    make: (random, { latin }) => phrase(random, latin, 5),
    middle: "'m'",
  },
  {
    name: 'non_ascii',
    type: 'STRING',
    count: (rows) => rows,
    make: (random, { other }) => phrase(random, other, 3),
    middle: "'п'",
  },
  {
    name: 'mostly_null',
    type: 'INT',
    count: (rows) => rows / 20,
    make: someInteger,
    middle: '1000000000',
    nullShare: 0.8,
  },
  {
    name: 'skewed',
    type: 'INT',
    count: (rows) => rows / 4,
    make: someInteger,
    middle: '1000000000',
    skew: 12,
  },
];

/** `cells` has a column of each shape. Each `NAME_keys` holds a tenth of that column's values, once each. */
export function generateMatrix(rows: number, write: RowSink) {
  const random = new Random(13);
  const words = {
    latin: wordsFor(5000, random),
    other: wordsFor(5000, random, 'да ре ми со ля ці é ña öl ße 東 京 山 川 😀'.split(' ')),
  };
  const pools = SHAPES.map(({ count, make }) => [
    ...new Set(Array.from({ length: count(rows) }, () => make(random, words))),
  ]);
  for (let row = 0; row < rows; row++) {
    const cells = SHAPES.map(({ nullShare = 0, skew }, at) =>
      random.chance(nullShare) ? NULL : random.pick(pools[at]!, skew),
    );
    write('cells', [row, random.between(1, 100), ...cells]);
  }
  SHAPES.forEach(({ name }, at) => {
    for (let place = 0; place < pools[at]!.length; place += 10)
      write(`${name}_keys`, [pools[at]![place]!, place % 7]);
  });
}

function queriesOf({ name, middle }: Shape): BenchQuery[] {
  const written = `select id, ${name} from cells`;
  const summary = `select count(${name}), min(${name}), max(${name}) from`;
  return [
    { name: 'filter', sql: `select count(*), sum(n) from cells where ${name} < ${middle}` },
    {
      name: 'group',
      sql: `select ${name}, sum(n) total from cells group by ${name} order by total desc, ${name} limit 10`,
    },
    { name: 'distinct', sql: `select count(distinct ${name}) from cells` },
    {
      name: 'join',
      sql: `select kind, count(*), max(n) from cells join ${name}_keys on ${name} = k group by kind order by kind`,
    },
    { name: 'sort', sql: `select ${name}, id from cells order by ${name}, id` },
    {
      name: 'window',
      sql: `select max(place), sum(place) from (select row_number() over (partition by ${name} order by n) place from cells) t`,
    },
    {
      name: 'write',
      sql: `insert overwrite table ${name}_copy ${written}`,
      duckdb: `copy (${written}) to 'copy.csv' (header false, use_tmp_file false)`,
      check: { sql: `${summary} ${name}_copy`, duckdb: `${summary} cells` },
    },
  ].map((query) => ({ ...query, name: `${query.name} ${name}` }));
}

export const MATRIX: Workload = {
  tables: [
    table('cells', ['id INT', 'n INT', ...SHAPES.map(({ name, type }) => `${name} ${type}`)].join(', '), '|'),
    ...SHAPES.map(({ name, type }) => table(`${name}_keys`, `k ${type}, kind INT`, '|')),
  ],
  setup: SHAPES.map(({ name, type }) => `create table ${name}_copy (id INT, ${name} ${type})`),
  queries: SHAPES.flatMap(queriesOf),
};
