import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeUtf8 } from '../../types/bytes.ts';
import { HiveError } from '../../types/error.ts';
import { loadFormat } from '../registry.ts';
import { AVRO, ORC, PARQUET, RCFILE, SEQUENCEFILE } from '../storage-formats.ts';
import { arbitraryTable } from '../testing/arbitrary-tables.ts';
import { layoutOf, readRows, sourceOf, writeRows } from '../testing/files.ts';
import { detectBinaryFormat } from './signature.ts';

/** For each format. Raise it with `SKEP_MUTATIONS=20000 npx vitest run formats.test`. */
const MUTATIONS = Number(process.env.SKEP_MUTATIONS ?? 300);
const SEED = 2027;
const SERDE = 'org.apache.hadoop.hive.serde2';

const codec = (name) => ({ 'compression.codec': `org.apache.hadoop.io.compress.${name}Codec` });
const HADOOP_OPTIONS = [{}, ...['Default', 'Gzip', 'Snappy'].map(codec)];
const SEQUENCE_OPTIONS = [
  ...HADOOP_OPTIONS,
  ...HADOOP_OPTIONS.map((options) => ({
    ...options,
    'mapreduce.output.fileoutputformat.compress.type': 'BLOCK',
  })),
];

const FORMATS = [
  {
    name: 'ORC',
    storage: ORC,
    columnar: true,
    options: ['NONE', 'ZLIB', 'SNAPPY', 'ZSTD'].map((kind) => ({ 'orc.compress': kind })),
  },
  {
    name: 'Parquet',
    storage: PARQUET,
    columnar: true,
    limits: { noUnions: true },
    options: ['UNCOMPRESSED', 'SNAPPY', 'GZIP'].map((kind) => ({ 'parquet.compression': kind })),
  },
  {
    name: 'Avro',
    storage: AVRO,
    limits: { stringKeys: true, millisOnly: true },
    options: [{}, codec('Default'), { ...codec('Default'), 'avro.output.codec': 'snappy' }],
  },
  {
    name: 'RCFile',
    storage: RCFILE,
    columnar: true,
    limits: { noEmptyValues: true },
    options: HADOOP_OPTIONS,
  },
  {
    name: 'RCFile',
    storage: { ...RCFILE, serde: `${SERDE}.columnar.ColumnarSerDe` },
    columnar: true,
    limits: { textual: true },
    options: HADOOP_OPTIONS,
  },
  { name: 'SequenceFile', storage: SEQUENCEFILE, limits: { textual: true }, options: SEQUENCE_OPTIONS },
  {
    name: 'SequenceFile',
    storage: { ...SEQUENCEFILE, serde: `${SERDE}.lazybinary.LazyBinarySerDe` },
    options: SEQUENCE_OPTIONS,
  },
].map((entry) => ({ ...entry, title: `${entry.name} with ${entry.storage.serde.split('.').at(-1)}` }));

/** Overwrites a few bytes, or cuts the file short. */
function mutate(bytes, { cut, edits }) {
  const copy = bytes.slice(0, cut === null ? bytes.length : cut % bytes.length);
  for (const [at, byte] of edits) copy[at % copy.length] = byte;
  return copy;
}

describe.each(FORMATS)('$title', ({ name, storage, limits, options, columnar }) => {
  const tables = fc.tuple(arbitraryTable(limits), fc.constantFrom(...options));

  test('reads back what it wrote', async () => {
    const format = await loadFormat(storage);
    const property = fc.asyncProperty(
      tables,
      fc.constantFrom(3, 4096),
      async ([{ columns, rows }, properties], batchSize) => {
        const layout = layoutOf(columns, properties);
        const bytes = await writeRows(format, layout, rows, batchSize);
        expect(await detectBinaryFormat(sourceOf(bytes))).toBe(name);
        expect(await readRows(format, layout, bytes)).toEqual(rows);
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 80, endOnFailure: true });
  }, 60_000);

  test('cuts a large file into splits, and a columnar one is read only where it is asked for', async () => {
    const format = await loadFormat(storage);
    const layout = layoutOf('id:int,text:string', options[0]);
    const rows = Array.from({ length: 140_000 }, (_, id) => [id, `row ${id} `.repeat(4)]);
    const file = sourceOf(await writeRows(format, layout, rows));
    expect((await format.open(file, layout)).splitCount).toBeGreaterThan(1);
    expect((await readRows(format, layout, file)).join('\n')).toBe(rows.join('\n'));
    file.bytesRead = 0;
    await readRows(format, layout, file, [0]);
    expect(file.bytesRead < file.size / 4).toBe(columnar === true);
  }, 60_000);

  test(
    'gives rows or a HiveError that names the file, whatever is done to the file',
    async () => {
      const format = await loadFormat(storage);
      const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(255)), { minLength: 1, maxLength: 3 });
      const mutations = fc.record({ cut: fc.option(fc.noBias(fc.nat()), { freq: 2 }), edits });
      const samples = fc.sample(tables, { seed: SEED, numRuns: Math.ceil(MUTATIONS / 20) });
      let refusals = 0;
      for (const [seed, [{ columns, rows }, properties]] of samples.entries()) {
        const layout = layoutOf(columns, properties);
        const bytes = await writeRows(format, layout, rows);
        for (const mutation of fc.sample(mutations, { seed, numRuns: 20 })) {
          await readRows(format, layout, mutate(bytes, mutation)).catch((error) => {
            if (!(error instanceof HiveError)) throw error;
            expect(error.message).toContain('/data/part-0');
            refusals++;
          });
        }
      }
      expect(refusals).toBeGreaterThan(MUTATIONS / 4);
    },
    60_000 + 20 * MUTATIONS,
  );

  test('says that text is not in the format, and how to convert it', async () => {
    const reading = readRows(
      await loadFormat(storage),
      layoutOf('a:string'),
      encodeUtf8('ORCHARD,1\nSEQUOIA,2\n'),
    );
    await expect(reading).rejects.toThrow(new RegExp(`Malformed ${name} file /data/part-0.*INSERT`, 's'));
  });

  test('passes on a failure of the store as it is', async () => {
    const format = await loadFormat(storage);
    const layout = layoutOf('a:int');
    const file = sourceOf(await writeRows(format, layout, [[1]]));
    const reader = await format.open(file, layout);
    const failure = new Error('The database is closed');
    file.read = () => Promise.reject(failure);
    await expect(reader.read(0, [0])).rejects.toBe(failure);
  });
});
