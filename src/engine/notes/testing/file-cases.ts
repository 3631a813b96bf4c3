import { parquetWriteBuffer } from 'hyparquet-writer';
import { type Case, type Cases, COMMAS, CSV } from './case.ts';

const CLEAN = '1,Ann\n2,Bo\n3,Cy\n';
const ROWS = ['1|Ann', '2|Bo', '3|Cy'];
const SKIP = "tblproperties ('skip.header.line.count'='1')";
const JSON_SERDE = "row format serde 'org.openx.data.jsonserde.JsonSerDe'";

const table = (format = COMMAS, columns = 'id int, name string', rest = ''): string =>
  `create external table t (${columns}) ${format} location '/in' ${rest}`;

/** A table over one file, which is read whole. */
function reading(content: string | Uint8Array, rest: Partial<Case> = {}): Case {
  return {
    files: { '/in/a.csv': content },
    setup: table(),
    raises: 'select * from t',
    nearMiss: { '/in/a.csv': CLEAN },
    ...rest,
  };
}

/** The same, with a second file that is right as it is, and that the fix would harm. */
function besideCleanFile(content: string | Uint8Array, clean = CLEAN, rest: Partial<Case> = {}): Case {
  return reading(content, {
    files: { '/in/a.csv': content, '/in/b.csv': clean },
    says: 'of /in/b.csv',
    ...rest,
  });
}

function parquet(name: string, value: number): Uint8Array {
  const schema = [
    { name: 'root', num_children: 1 },
    { name, type: 'INT32', converted_type: 'UINT_32', repetition_type: 'OPTIONAL' } as const,
  ];
  return new Uint8Array(parquetWriteBuffer({ columnData: [{ name, data: [value] }], schema }));
}

const latin1 = (text: string): Uint8Array => Uint8Array.from(text, (character) => character.charCodeAt(0));

const STAGING = `create external table lines (line string) location '/in'; create table t (id int, name string)`;
const CUT = "insert overwrite table t select split(line, ',')[0], split(line, ',')[1] from lines";

export const FILE_CASES: Cases<'Files'> = {
  'header-row': [
    reading(`id,name\n${CLEAN}`, { fixed: ROWS }),
    reading(`id,name\n${CLEAN}`, {
      files: { '/in/a.csv': 'id,name\n1,Ann', '/in/b.csv': 'id,name\n2,Bo\n3,Cy' },
      fixed: ROWS,
    }),
    besideCleanFile(`id,name\n${CLEAN}`),
    reading(`id,name\n${CLEAN}`, {
      setup: `${table()}; insert into t values (4, 'Di')`,
      says: 'drop a real row of /in/000000_0',
    }),
    {
      files: { '/in/day=1/a.csv': `id,name\n${CLEAN}`, '/in/day=2/a.csv': CLEAN },
      setup: `${table(`partitioned by (day int) ${COMMAS}`)}; msck repair table t`,
      raises: 'select * from t where day = 1',
      says: 'drop a real row of /in/day=2/a.csv',
      nearMiss: 'select * from t where day = 2',
    },
    reading('Name,City\nAnn,Oslo\nBo,Rome\nCy,Bern', {
      setup: table(COMMAS, 'who string, town string'),
      nearMiss: { '/in/a.csv': 'Di,Kyiv\nAnn,Oslo\nBo,Rome\nCy,Bern' },
      fixed: ['Ann|Oslo', 'Bo|Rome', 'Cy|Bern'],
    }),
    reading(`id,name\n${CLEAN}`, {
      setup: STAGING,
      raises: CUT,
      says: 'Skip it in lines',
      check: `${CUT}; select * from t`,
      fixed: ROWS,
    }),
    reading(`id,name\n${CLEAN}`, {
      setup: `${STAGING}; alter table t add columns (town string); insert into t values (null, 'name', 'town'), (1, 'Ann', 'Ely')`,
      nearMiss: "insert overwrite table t values (1, 'Ann', 'Ely'); select * from t",
      says: 'INSERT copied it',
    }),
  ],
  'skipped-real-row': [
    reading(CLEAN, {
      setup: table(COMMAS, undefined, SKIP),
      says: "'1,Ann'",
      nearMiss: { '/in/a.csv': `id,name\n${CLEAN}` },
    }),
  ],
  'wrong-delimiter': [
    reading(CLEAN.replaceAll(',', ';'), { fixed: ROWS }),
    besideCleanFile(CLEAN.replaceAll(',', ';'), CLEAN, { says: 'not mend all of /in/b.csv' }),
  ],
  'space-after-delimiter': [reading(CLEAN.replaceAll(',', ', '), { fixed: ROWS })],
  'column-order': [
    reading('name,id\nAnn,1', {
      setup: table(COMMAS, undefined, SKIP),
      nearMiss: { '/in/a.csv': 'id,name\n1,Ann' },
    }),
  ],
  'missing-fields': [
    reading(`${CLEAN}Total: 3`, { fixed: ROWS }),
    reading(`${CLEAN}4`),
    besideCleanFile(`${CLEAN}Total: 3`),
  ],
  'extra-fields': [
    reading(`${CLEAN}4,Di,x`),
    reading(`${CLEAN}4,Lee\\, Di`, { fixed: [...ROWS, '4|Lee, Di'] }),
  ],
  'separator-in-quotes': [
    reading(`${CLEAN}4,"Lee, Di"`, { fixed: [...ROWS, '4|Lee, Di'] }),
    reading(`${CLEAN}4,"Lee, Di"\n5,\\N`, { says: 'damage other values' }),
  ],
  'line-break-in-quotes': [reading(`${CLEAN}4,"Lee\nDi"`)],
  'quoted-values': [
    reading('"1",a\n"2",b', {
      setup: table(COMMAS, 'id int, tags array<string>'),
      says: 'make plain text of tags',
    }),
    reading(CLEAN.replace(/\w+/g, '"$&"'), { fixed: ROWS }),
  ],
  'csv-backslash': [
    reading('1,C:\\tmp\n2,"D:\\a ""b"""', {
      setup: table(CSV),
      says: '2 lines lost a backslash',
      nearMiss: { '/in/a.csv': '1,"a \\"b\\" \\\\"' },
      fixed: ['1|C:\\tmp', '2|D:\\a "b"'],
    }),
  ],
  'blank-line': [
    reading(`${CLEAN}\n`, { fixed: ROWS }),
    reading(`${CLEAN}4,Di\n5,Ed\n\n6,Flo`),
    besideCleanFile(`${CLEAN}\n`),
  ],
  'unreadable-line': [
    reading(`${CLEAN}x`, {
      setup: table(
        "row format serde 'org.apache.hadoop.hive.serde2.RegexSerDe' with serdeproperties ('input.regex'='(.),(.*)')",
      ),
    }),
  ],
  'not-utf8': [
    reading(latin1('1,Zoë\n2,Zo\xc3\xab'), { says: 'change values of name' }),
    reading(latin1('1,Zoë'), { fixed: ['1|Zoë'] }),
    besideCleanFile(latin1('1,Zoë'), '2,Zoë', { says: 'change values of name in /in/b.csv' }),
  ],
  'not-text': [reading('%PDF-1.7')],
  'not-delimited': [reading('{"id":1,"name":"Ann"}', { fixed: ['1|Ann'] })],
  'column-not-in-file': [
    reading(parquet('key', 7), {
      setup: table('stored as parquet', 'id bigint'),
      nearMiss: { '/in/a.csv': parquet('id', 7) },
      fixed: ['7'],
    }),
    reading('{"id":1,"firstName":"Ann"}', {
      setup: table('stored as jsonfile', 'id int, first_name string'),
      says: 'Did you mean `firstName`?',
      nearMiss: { '/in/a.csv': '{"id":1,"age":3}\n{"id":2,"first_name":"Bo"}' },
    }),
    reading('{"home":{"zipCode":"1"}}', {
      setup: table('stored as jsonfile', 'home struct<zip_code:string>'),
      says: "'zipCode'",
      nearMiss: { '/in/a.csv': '{"home":{"town":"Ely"}}' },
    }),
    reading('{"id":1,"first-name":"Ann"}', {
      setup: table(JSON_SERDE, 'id int, first_name string'),
      nearMiss: { '/in/a.csv': '{"id":1}' },
      fixed: ['1|Ann'],
    }),
  ],
  'unsigned-number': [
    reading(parquet('id', 2 ** 32 - 1), {
      setup: table('stored as parquet', 'id bigint'),
      nearMiss: { '/in/a.csv': parquet('id', 7) },
    }),
  ],
  'more-columns': [
    reading('1,1,1,1,1,1\n$1,$1,$1,$1,$1,$1', {
      setup: table(COMMAS, 'a int, b int, c int, d int, e int, f int'),
      nearMiss: 'select a, b, c, d, e from t',
    }),
  ],
  'empty-table': [{ setup: table(), raises: 'select * from t', nearMiss: { '/in/a.csv': CLEAN } }],
  'unregistered-partitions': [
    {
      files: { '/in/day=1/a.csv': CLEAN },
      setup: table(`partitioned by (day int) ${COMMAS}`),
      raises: 'select id, name from t',
      nearMiss: 'msck repair table t; select * from t',
      fixed: ROWS,
    },
  ],
};
