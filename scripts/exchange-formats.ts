// Sends a table of every type to Apache Hive and back, in each binary format.
// Usage: npx tsx scripts/exchange-formats.ts HIVE_MODULE [PATTERN]
// HIVE_MODULE exports `openWorkspace`, with a real Hive behind the calls of Skep's API. PATTERN picks cases by name.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AVRO, loadFormat, ORC, PARQUET, RCFILE, SEQUENCEFILE } from '../src/engine/file-formats.ts';
import { layoutOf, readRows, writeRows } from '../src/engine/formats/testing/files.ts';
import { parseDate, parseTimestamp, printerFor } from '../src/engine/values.ts';

const ROWS = 3000;
const SERDE = 'org.apache.hadoop.hive.serde2';
const bytes = (...values) => Uint8Array.from(values);
const map = (...entries) => new Map(entries);

/** Each column with its edge values. NULL is added to all. */
const COLUMNS = {
  'flag:boolean': [true, false],
  'tiny:tinyint': [-128, 127, 0],
  'small:smallint': [-32768, 32767, 0, 1],
  'whole:int': [-(2 ** 31), 2 ** 31 - 1, 0, -113, 128],
  'big:bigint': [-(2n ** 63n), 2n ** 63n - 1n, 2n ** 53n, 2 ** 53 - 1, -(2 ** 52), 0],
  'single:float': [Math.fround(0.1), Math.fround(3.4028235e38), Number.NaN, -Infinity, 0],
  'dual:double': [0.1, Number.MAX_VALUE, Number.MIN_VALUE, Number.NaN, Infinity, -1.5],
  'price:decimal(9,2)': [999_999_999, -999_999_999, 1, 12_345],
  'huge:decimal(38,7)': [10n ** 38n - 1n, 1n - 10n ** 38n, 1, -129],
  'words:string': ['', 'bee', 'miel à 蜂 🐝', ' padded ', 'long'.repeat(100)],
  'brief:varchar(5)': ['a', 'abcde', 'ünï'],
  'code:char(4)': ['a', 'abcd', 'é é'],
  'raw:binary': [bytes(104, 105), bytes(65, 66, 67, 68)],
  'day:date': ['1970-01-01', '1969-12-31', '1583-01-01', '9999-12-31', '2024-02-29'].map(parseDate),
  'instant:timestamp': [
    '1970-01-01 00:00:00',
    '1969-07-20 20:17:40.5',
    '1901-01-01 00:00:00.001',
    '9999-12-31 23:59:59.999',
  ].map(parseTimestamp),
  'precise:timestamp': [
    '2024-02-29 12:34:56.123456789',
    '1950-06-01 00:00:00.000000001',
    '2038-01-19 03:14:08.000001',
  ].map(parseTimestamp),
  'list:array<int>': [[1], [1, null, 3], [9, 8, 7, 6, 5, 4, 3, 2, 1]],
  'hollow:array<string>': [[], ['a', '']],
  'pairs:map<string,double>': [map(['a', 1.5]), map(['b', null])],
  'point:struct<x:int,label:string>': [
    [1, 'one'],
    [null, 'none'],
  ],
  'deep:array<struct<tags:map<string,array<bigint>>,cost:decimal(5,1)>>': [
    [
      [map(['k', [1, 2]]), 15],
      [map(['l', [3]]), null],
    ],
  ],
  'either:uniontype<int,string>': [
    [0, 7],
    [1, 'seven'],
  ],
};

/** Skep's setting, and the statements that make Hive do the same. */
const compressed = (name, extra = {}) => {
  const codec = `org.apache.hadoop.io.compress.${name}Codec`;
  const settings = {
    'hive.exec.compress.output': true,
    'mapreduce.output.fileoutputformat.compress.codec': codec,
    ...extra,
  };
  return { properties: { 'compression.codec': codec, ...extra }, settings };
};
const inTable = (key, value) => ({
  properties: { [key]: value },
  clause: `TBLPROPERTIES ('${key}'='${value}')`,
});
const BLOCKS = { 'mapreduce.output.fileoutputformat.compress.type': 'BLOCK' };

// Hive's Parquet has no unions, and before Hive 3 no empty arrays. Its Avro keeps only milliseconds.
const parquet = { storage: PARQUET, without: ['either', 'hollow'] };
const avro = { storage: AVRO, without: ['precise'] };

const CASES = {
  'ORC zlib': { storage: ORC },
  'ORC snappy': { storage: ORC, ...inTable('orc.compress', 'SNAPPY') },
  'ORC plain': { storage: ORC, ...inTable('orc.compress', 'NONE') },
  'ORC 0.11': { storage: ORC, ...inTable('orc.write.format', '0.11') },
  'Parquet plain': parquet,
  'Parquet snappy': { ...parquet, ...inTable('parquet.compression', 'SNAPPY') },
  'Parquet gzip': { ...parquet, ...inTable('parquet.compression', 'GZIP') },
  'Parquet zstd, pages of version 2': {
    ...parquet,
    ...inTable('parquet.compression', 'ZSTD'),
    settings: { 'parquet.writer.version': 'v2' },
  },
  'Avro plain': avro,
  'Avro deflate': { ...avro, ...compressed('Default') },
  'Avro snappy': { ...avro, ...compressed('Default', { 'avro.output.codec': 'snappy' }) },
  'RCFile binary': { storage: RCFILE },
  'RCFile binary, snappy': { storage: RCFILE, ...compressed('Snappy') },
  'RCFile text, gzip': {
    storage: { ...RCFILE, serde: `${SERDE}.columnar.ColumnarSerDe` },
    ...compressed('Gzip'),
  },
  'SequenceFile plain': { storage: SEQUENCEFILE },
  'SequenceFile records': { storage: SEQUENCEFILE, ...compressed('Default') },
  'SequenceFile blocks': { storage: SEQUENCEFILE, ...compressed('Snappy', BLOCKS) },
  'SequenceFile binary': { storage: { ...SEQUENCEFILE, serde: `${SERDE}.lazybinary.LazyBinarySerDe` } },
};

/** The edge values in turn, then in long runs, beside an id and numbers with rare outliers: each kind of run occurs. */
function tableWithout(names) {
  const columns = Object.entries(COLUMNS).filter(([column]) => !names.includes(column.split(':')[0]));
  const rows = Array.from({ length: ROWS }, (_, id) => {
    const turn = id < ROWS / 2 ? id : Math.floor(id / 40);
    const spiky = id % 97 === 0 ? 1e12 + id : ((id * id) % 101) - 20;
    return [
      id,
      id * id,
      spiky,
      `row ${id}`,
      ...columns.map(([, values]) => values[turn % (values.length + 1)] ?? null),
    ];
  });
  return {
    declared: ['id:int', 'square:int', 'spiky:bigint', 'label:string', ...columns.map(([column]) => column)],
    rows,
  };
}

function assertSameRows(actual, expected, what) {
  assert.equal(actual.length, expected.length, `${what}: the number of rows`);
  for (const [at, row] of expected.entries()) assert.deepEqual(actual[at], row);
}

async function exchange(hive, { storage, without = [], properties = {}, settings = {}, clause = '' }) {
  const { declared, rows } = tableWithout(without);
  const layout = layoutOf(declared.join(','), properties);
  const format = await loadFormat(storage);
  const workspace = await hive.openWorkspace();
  const session = await workspace.openSession();
  const select = async (query) => (await session.execute(query)).textRows();

  for (const [key, value] of Object.entries({ 'hive.optimize.index.filter': true, ...settings })) {
    await session.execute(`SET ${key}=${value}`);
  }
  for (const table of ['sent', 'returned']) {
    await session.execute(`CREATE TABLE ${table} (${declared.map((column) => `\`${column.replace(':', '` ')}`).join(', ')})
      ROW FORMAT SERDE '${storage.serde}'
      STORED AS INPUTFORMAT '${storage.inputFormat}' OUTPUTFORMAT '${storage.outputFormat}' ${clause}`);
  }
  await workspace.writeFile('/user/hive/warehouse/sent/000000_0', await writeRows(format, layout, rows));

  // Hive has to see the same values, not just to carry them.
  const printers = layout.columns.map(({ type }) => printerFor(type));
  const printed = rows.map((row) => row.map((value, at) => (value === null ? null : printers[at](value))));
  assertSameRows(await select('SELECT * FROM sent'), printed, 'As Hive reads it');
  const atTheEdges = await select(
    `SELECT id FROM sent WHERE id = 0 AND label <= 'row 0' AND whole < -2147483647`,
  );
  assert.deepEqual(atTheEdges, [['0']], 'The statistics made Hive skip a row');

  await session.execute('INSERT OVERWRITE TABLE returned SELECT * FROM sent');
  const returned = await workspace.readFile('/user/hive/warehouse/returned/000000_0');
  assertSameRows(await readRows(format, layout, new Uint8Array(returned)), rows, 'As Hive wrote it');
}

const [hiveModule, pattern = ''] = process.argv.slice(2);
if (!hiveModule) throw new Error('Usage: npx tsx scripts/exchange-formats.ts HIVE_MODULE [PATTERN]');
const hive = await import(pathToFileURL(resolve(hiveModule)).href);
for (const [name, exchanged] of Object.entries(CASES).filter(([name]) => new RegExp(pattern).test(name))) {
  try {
    await exchange(hive, exchanged);
    console.log(`ok      ${name}`);
  } catch (error) {
    console.log(`FAILED  ${name}\n${error.message}`);
    process.exitCode = 1;
  }
}
