/** Other programs read the Parquet, ORC, Avro and separated text that Skep wrote. */

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { FileWriter } from '../../../src/engine/file-formats.ts';
import { parseType } from '../../../src/engine/values.ts';
import { loadExporter } from '../../../src/exporter/formats.ts';
import type { Session } from '../../../src/node/index.ts';
import { BEELINE_DISPLAY } from '../../../src/shell/clients/display.ts';
import { rowPrinter } from '../../../src/shell/clients/formats.ts';
import { debianPython, python } from '../programs.ts';
import { difference, type Suite, type Verdict } from '../suite.ts';
import { canonicalRows, type Rows } from './canonical.ts';
import { upload } from './reading.ts';

interface Output {
  readonly name: string;
  readonly bytes: Uint8Array | string;
  readonly rows: Rows;
}

/** Hive's Avro keeps only milliseconds, and Avro's library gives a struct no order. */
const AVRO_COLUMNS = 'flag, i8, i16, i32, i64, f32, f64, text, bytes, day, d9, d18, ms, lists, pairs';

const TABLES = [
  ...['NONE', 'ZLIB', 'SNAPPY'].map((codec) => ['orc', '*', `orc.compress=${codec}`]),
  ...['UNCOMPRESSED', 'SNAPPY', 'GZIP'].map((codec) => ['parquet', '*', `parquet.compression=${codec}`]),
  ...['null', 'deflate', 'snappy'].map((codec) => ['avro', AVRO_COLUMNS, `avro.output.codec=${codec}`]),
] as [format: string, columns: string, setting: string][];

async function tableFiles(folder: string): Promise<Output[]> {
  const { workspace, session } = await upload(folder, 'near.parquet');
  await session.execute('set hive.exec.compress.output=true');
  const outputs: Output[] = [];
  for (const [at, [format, columns, setting]] of TABLES.entries()) {
    const query = `select ${columns} from uploaded`;
    await session.execute(`set ${setting}`);
    await session.execute(`create table t${at} stored as ${format} as ${query}`);
    const bytes = await workspace.readFile(`/user/hive/warehouse/t${at}/000000_0`);
    outputs.push({ name: `table-${setting}.${format}`, bytes, rows: await canonicalRows(session, query) });
  }
  return outputs;
}

async function parquetDownload(session: Session): Promise<Output> {
  const [query, exporter] = ['select * from uploaded', await loadExporter('parquet')];
  const parts: Uint8Array[] = [];
  let writer!: FileWriter;
  await session.stream(query, {
    async start(fields) {
      writer = await exporter(fields, { sink: async (bytes) => void parts.push(bytes), note: () => {} });
    },
    write: (batch) => writer.write(batch),
  });
  await writer.close();
  return { name: 'download.parquet', bytes: Buffer.concat(parts), rows: await canonicalRows(session, query) };
}

async function beelineOutputs(session: Session): Promise<Output[]> {
  const outputs: Output[] = [];
  for (const [name, columns] of Object.entries({ one: 'text', several: 'text, pairs, i64, text again' })) {
    const result = await session.execute(`select ${columns} from uploaded`);
    const cells = await result.textRows();
    const fields = result.columns.map(({ name, type }) => ({ name, type: parseType(type) }));
    const rows = [
      fields.map((field) => field.name),
      ...cells.map((row) => row.map((cell) => cell ?? 'NULL')),
    ];
    for (const outputformat of ['csv2', 'tsv2', 'dsv'] as const) {
      const printer = rowPrinter(fields, { ...BEELINE_DISPLAY, outputformat }, { onSurprise: () => {} });
      outputs.push({ name: `${name}.${outputformat}`, bytes: printer.page(cells) + printer.end(), rows });
    }
  }
  return outputs;
}

async function judge(
  folder: string,
  outputs: readonly Output[],
  read: (paths: string[]) => Promise<string>,
): Promise<Verdict[]> {
  const paths = outputs.map(({ name }) => join(folder, name));
  await Promise.all(outputs.map(({ bytes }, at) => writeFile(paths[at]!, bytes)));
  const tables = JSON.parse(await read(paths)) as Rows[];
  return outputs.map(({ name, rows }, at) => ({
    name,
    fault: difference(rows, tables[at]!, isDeepStrictEqual),
  }));
}

export const binaryWriting: Suite = async (folder, seed) => {
  await python('binary/write_sources.py', folder, String(seed));
  const { session } = await upload(folder, 'far.parquet');
  const outputs = [
    ...(await tableFiles(folder)),
    await parquetDownload(session),
    ...(await beelineOutputs(session)),
  ];
  const isAvro = ({ name }: Output): boolean => name.endsWith('.avro');
  const verdicts = await Promise.all([
    judge(folder, outputs.filter(isAvro), (paths) => debianPython('binary/avro_files.py', 'read', ...paths)),
    judge(
      folder,
      outputs.filter((output) => !isAvro(output)),
      (paths) => python('binary/read_arrow.py', ...paths),
    ),
  ]);
  return verdicts.flat();
};
