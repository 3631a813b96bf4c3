/** Skep reads the Parquet, ORC, Avro and compressed text that other programs wrote. */

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { openWorkspace, type Session } from '../../../src/node/index.ts';
import { debianPython, python } from '../programs.ts';
import { difference, type Suite, type Verdict } from '../suite.ts';
import { canonicalRows, type Rows } from './canonical.ts';
import { faultOfSkipping } from './skipping.ts';

/** One table, as a script wrote it to each of its files. */
export interface Written {
  readonly files: readonly string[];
  readonly types: readonly string[];
  readonly rows: Rows;
  /** The columns that only Upload Table reads whole. */
  readonly undeclared?: readonly number[];
}

/** Where `upload` puts a file. */
const FOLDER = '/in';

/** A fresh workspace, in which Upload Table has made `uploaded` of a file. */
export async function upload(folder: string, name: string) {
  const workspace = await openWorkspace();
  await workspace.writeFile(`${FOLDER}/${name}`, await readFile(join(folder, name)));
  const session = await workspace.openSession();
  const { columns } = await session.importTable({ path: `${FOLDER}/${name}`, table: 'uploaded' });
  return { workspace, session, columns };
}

async function faultOf(session: Session, table: string, expected: Rows): Promise<string | undefined> {
  const fault = difference(
    expected,
    await canonicalRows(session, `select * from ${table}`),
    isDeepStrictEqual,
  );
  return fault && `${table}: ${fault}`;
}

function storageOf(name: string): string {
  return name.includes('.csv.')
    ? `row format delimited fields terminated by ',' location '${FOLDER}' tblproperties ('skip.header.line.count'='1')`
    : `stored as ${name.split('.').at(-1)} location '${FOLDER}'`;
}

/** Reads a file with Upload Table, and then under a table that is declared with the same columns. */
async function check(
  folder: string,
  name: string,
  { types, rows, undeclared = [] }: Written,
): Promise<string | undefined> {
  const { session, columns } = await upload(folder, name);
  const fault =
    difference([types], [columns.map(({ type }) => type)]) ?? (await faultOf(session, 'uploaded', rows));
  const declarable = <T>(cells: readonly T[]): T[] => cells.filter((_, at) => !undeclared.includes(at));
  if (fault || declarable(columns).length === 0) return fault;
  const definitions = declarable(columns).map(
    ({ name, type }) => `\`${name}\` ${type.replace(/\w+(?=:)/g, '`$&`')}`,
  );
  await session.execute(`create external table declared (${definitions.join()}) ${storageOf(name)}`);
  const hasStatistics = /\.(orc|parquet)$/.test(name);
  return (
    (await faultOf(session, 'declared', rows.map(declarable))) ??
    (hasStatistics ? faultOfSkipping(session, 'declared', declarable(columns)) : undefined)
  );
}

export const binaryReading: Suite = async (folder, seed) => {
  const reports = await Promise.all([
    python('binary/write_arrow.py', folder, String(seed)),
    python('binary/write_packed.py', folder, String(seed)),
    debianPython('binary/avro_files.py', 'write', folder, String(seed)),
  ]);
  const verdicts: Verdict[] = [];
  for (const table of reports.flatMap((report) => JSON.parse(report) as Written[])) {
    for (const name of table.files)
      verdicts.push({ name, fault: await check(folder, name, table).catch(String) });
  }
  return verdicts;
};
