/** Upload Table reads CSV, JSON and workbooks that other programs wrote. Every value arrives, or it asks with cause. */

import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { ReadOptions } from '../../../src/connection/imports.ts';
import { Importer } from '../../../src/importer/importer.ts';
import { freshSession } from '../../../src/importer/testing/imported.ts';
import { libreOffice, python } from '../programs.ts';
import { difference, type Suite } from '../suite.ts';

const TYPES = {
  text: /^string$/,
  number: /^(int|bigint|decimal)/,
  double: /^(double|decimal|int)/,
  boolean: /^boolean$/,
  date: /^date$/,
  timestamp: /^timestamp$/,
};

export type Kind = keyof typeof TYPES;

interface Case {
  readonly file: string;
  readonly names: readonly string[] | null;
  readonly kinds: readonly Kind[];
  readonly rows: readonly (string | null)[][];
  /** The only options that may be asked for, with their true values. */
  readonly answers: ReadOptions;
}

function isSame(kind: Kind, expected: unknown, actual: unknown): boolean {
  if (expected === null || actual === null || kind === 'text') return expected === actual;
  if (kind === 'double') return Object.is(Number(expected), Number(actual));
  const withoutZeros = (text: unknown): string =>
    String(text)
      .replace(/(\.\d*?)0+$/, '$1')
      .replace(/\.$/, '');
  return withoutZeros(expected) === withoutZeros(actual);
}

async function faultIn(
  folder: string,
  { file, names, kinds, rows, answers }: Case,
): Promise<string | undefined> {
  const { session } = await freshSession();
  const importer = new Importer(session);
  const request = {
    id: file,
    source: new File([await readFile(join(folder, file))], basename(file)),
    options: {},
  };
  for (;;) {
    const [question] = (await importer.inspect(request)).questions;
    if (!question) break;
    const truth = question.choices.find(({ options }) =>
      Object.entries(options).every(([key, value]) => answers[key as keyof ReadOptions] === value),
    );
    if (!truth?.preview) return `asks without cause, or without the true choice: ${question.message}`;
    request.options = { ...request.options, ...truth.options };
  }
  const { columns } = await importer.create(request, 't');
  const described = columns.map(({ name, type }) => `${name} ${type}`).join(', ');
  const isRight = kinds.every(
    (kind, at) => TYPES[kind].test(columns[at]?.type ?? '') && (!names || names[at] === columns[at]?.name),
  );
  if (!isRight) return `the columns are ${described}`;
  const read = await (await session.execute('select * from t')).textRows();
  return difference(rows, read, (expected, actual, column) => isSame(kinds[column]!, expected, actual));
}

/** The same tables, once LibreOffice has opened the workbooks and saved them. */
async function savedAgain(folder: string, cases: readonly Case[]): Promise<Case[]> {
  const saved = async (name: RegExp, filter: string, extension: string, into: string): Promise<Case[]> => {
    const chosen = cases.filter(({ file }) => name.test(file));
    await libreOffice(
      chosen.map(({ file }) => join(folder, file)),
      filter,
      join(folder, into),
    );
    return chosen.map((each) => ({ ...each, file: join(into, each.file.replace(/xlsx$/, extension)) }));
  };
  return [
    ...(await saved(/\.xlsx$/, 'xlsx', 'xlsx', 'libreoffice')),
    // Semicolons, double quotes and UTF-8.
    ...(await saved(/shown\.xlsx$/, 'csv:Text - txt - csv (StarCalc):59,34,76', 'csv', 'libreoffice')),
  ];
}

export const textReading: Suite = async (folder, seed) => {
  const written = JSON.parse(await python('text/write.py', folder, String(seed))) as Case[];
  const verdicts = [];
  for (const each of [...written, ...(await savedAgain(folder, written))])
    verdicts.push({ name: each.file, fault: await faultIn(folder, each).catch(String) });
  return verdicts;
};
