/** A type that scripts give their columns, with values in each form that a statement may need. */
export interface ColumnKind {
  readonly type: string;
  /** The column of `source.samples` that has this type. */
  readonly sample: string;
  /** As in a text file, with Hive's default separators within a complex value. */
  readonly texts: readonly string[];
  /** For VALUES. Complex types have none. */
  readonly literals?: readonly string[];
}

const bare = (type: string, sample: string, texts: string[]) => ({ type, sample, texts, literals: texts });
const quoted = (type: string, sample: string, texts: string[]) => ({
  type,
  sample,
  texts,
  literals: texts.map((text) => `'${text}'`),
});

export const PRIMITIVES: readonly ColumnKind[] = [
  bare('int', 'i', ['1', '-20', '1234567890']),
  quoted('string', 's', ['bee', '12', 'a long text']),
  bare('double', 'd', ['2.5', '-0.1', '12345678.125']),
  bare('bigint', 'b', ['7', '-300', '1234567890123456789']),
  bare('decimal(7,2)', 'm', ['1.5', '-20.25', '300']),
  quoted('date', 'dt', ['2024-02-29', '1999-12-31', '1970-01-01']),
  bare('boolean', 'bo', ['true', 'false', 'true']),
  quoted('timestamp', 'ts', ['2024-02-29 12:30:00', '1999-12-31 23:59:59.125', '2001-01-01 00:00:00']),
  bare('float', 'f', ['0.1', '-3', '16.25']),
  quoted('varchar(5)', 'v', ['hive', '3.5', 'queen']),
  quoted('char(4)', 'c', ['ab', '7', 'comb']),
  bare('tinyint', 't', ['3', '-128', '127']),
  bare('smallint', 'h', ['5', '-1000', '12345']),
];

export const KINDS: readonly ColumnKind[] = [
  ...PRIMITIVES,
  { type: 'struct<Name:string,aGe:int>', sample: 'st', texts: ['Ann\x0230', 'Bo\x02\\N', 'Cy\x024'] },
  { type: 'array<string>', sample: 'ar', texts: ['a\x02b', 'c', 'd\x02\\N\x02e'] },
  { type: 'map<string,int>', sample: 'mp', texts: ['k\x031', 'x\x03\\N', 'y\x032'] },
  { type: 'array<struct<innerId:int>>', sample: 'ns', texts: ['1\x022', '3', '4'] },
];

/** A partition column, with values to name partitions by. */
export interface PartitionKind {
  readonly name: string;
  readonly type: string;
  readonly literals: readonly string[];
  /** An expression over `source.samples`, for a dynamic INSERT. */
  readonly sample: string;
}

export const PARTITION_KINDS: readonly PartitionKind[] = [
  { name: 'region', type: 'string', literals: ["'north'", "'South'", "'a b'", "'x:y/z'", '7'], sample: 's' },
  { name: 'yr', type: 'int', literals: ['2023', '2024', "'2024'", '07'], sample: 't' },
  { name: 'dy', type: 'date', literals: ["'2024-02-29'", "'2023-01-05'"], sample: 'dt' },
  { name: 'code', type: 'varchar(5)', literals: ["'hive'", "'z'"], sample: 'v' },
];

const sampleRows = [0, 1, 2].map((row) => KINDS.map(({ texts }) => texts[row]));

/** The table that every script selects from: three rows of values and one of NULLs. */
export const SAMPLES = {
  path: '/source/samples/rows.txt',
  text: [...sampleRows, KINDS.map(() => '\\N')].map((row) => `${row.join('\x01')}\n`).join(''),
  statements: [
    'CREATE DATABASE source',
    `CREATE EXTERNAL TABLE source.samples (${KINDS.map(({ sample, type }) => `${sample} ${type}`).join(', ')}) LOCATION '/source/samples'`,
  ],
};
