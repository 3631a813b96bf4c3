/** Other programs read Skep's CSV, JSON and xlsx downloads. */

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Batch, vectorOf } from '../../../src/engine/batches.ts';
import { joinBytes, parserFor, parseType, type PrimitiveType } from '../../../src/engine/values.ts';
import { loadExporter } from '../../../src/exporter/formats.ts';
import { libreOffice, python } from '../programs.ts';
import type { Suite, Verdict } from '../suite.ts';
import type { Kind } from './reading.ts';

interface Table {
  readonly name: string;
  readonly columns: readonly (readonly [name: string, kind: Kind])[];
  readonly rows: readonly (string | null)[][];
}

function typeOf(name: string, kind: Kind): PrimitiveType {
  const number = name === 'price' ? 'decimal(12,2)' : 'bigint';
  return parseType(kind === 'text' ? 'string' : kind === 'number' ? number : kind) as PrimitiveType;
}

async function exportTable({ name: table, columns, rows }: Table, folder: string): Promise<void> {
  const fields = columns.map(([name, kind]) => ({ name, type: typeOf(name, kind) }));
  const vectors = fields.map(({ type }, at) => {
    const parse = type.kind === 'boolean' ? (text: string): boolean => text === 'true' : parserFor(type);
    return vectorOf(
      type,
      rows.map((row) => (row[at] === null ? null : parse(row[at]!))),
    );
  });
  for (const format of ['csv', 'plain-csv', 'json', 'xlsx'] as const) {
    const parts: Uint8Array[] = [];
    const sink = async (bytes: Uint8Array): Promise<void> => void parts.push(bytes.slice());
    const writer = await (await loadExporter(format))(fields, { sink, note: () => {} });
    for (const batch of new Batch(rows.length, vectors).split(64)) await writer.write(batch);
    await writer.close();
    await writeFile(join(folder, `${table}.${format}`), joinBytes(parts));
  }
}

export const textWriting: Suite = async (folder, seed) => {
  const tables = JSON.parse(await python('text/exports.py', 'tables', String(seed))) as Table[];
  for (const table of tables) await exportTable(table, folder);
  const workbooks = tables.map(({ name }) => join(folder, `${name}.xlsx`));
  await libreOffice(workbooks, 'xlsx', join(folder, 'libreoffice'));
  return JSON.parse(await python('text/exports.py', 'check', String(seed), folder)) as Verdict[];
};
