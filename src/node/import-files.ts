import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import * as v from 'valibot';
import { failureOf } from '../connection/failure.ts';
import type { ReadOptions } from '../connection/imports.ts';
import { counted, HiveError } from '../engine/errors.ts';
import type { Workspace } from '../engine/running.ts';
import { Importer } from '../importer/importer.ts';
import { isTextOption } from '../importer/options.ts';
import type { Console } from '../shell/console.ts';
import { enginePath } from './real-disk.ts';

/** The two sides of `NAME=VALUE`. */
export type Pair = readonly [name: string, value: string];

export interface ImportFlags {
  /** Each table's name, and its file. */
  readonly import?: readonly Pair[];
  readonly importOption?: readonly Pair[];
  readonly silent?: boolean;
}

/** Standard input belongs to the main thread, so it is handed in. */
type ImportConsole = Console & { readInput(): Promise<Uint8Array<ArrayBuffer>> };

/** Makes a table of each file of the real disk, as Upload Table does. */
export async function importFiles(
  workspace: Workspace,
  flags: ImportFlags,
  console: ImportConsole,
): Promise<void> {
  const { import: files = [], importOption = [], silent } = flags;
  const importer = new Importer(await workspace.openSession());
  for (const [table, file] of files) {
    const request = {
      id: file,
      source: await sourceOf(file, console),
      options: optionsFor(table, files, importOption),
    };
    const { rowCount, notes } = await console
      .interruptible((signal) => importer.create(request, table, { signal }))
      .catch((error: unknown) =>
        Promise.reject(forCommandLine(error, file, files.length > 1 ? `${table}.` : '')),
      );
    if (!silent) console.report(`Imported ${counted(rowCount, 'row')} from ${file} as ${table}`, 'log');
    for (const { message } of notes) console.report(`Note: ${message}`, 'note');
  }
}

/** `sales.skipFooter=1` is for the table `sales` alone, and overrules an option for all. The importer checks the rest. */
function optionsFor(table: string, files: readonly Pair[], given: readonly Pair[]): ReadOptions {
  const [forAll, forOne]: [Pair[], Pair[]] = [[], []];
  for (const [name, text] of given) {
    const [, scope, key = ''] = /^(?:(.*)\.)?(.*)$/s.exec(name)!;
    if (scope !== undefined && !files.some(([known]) => known === scope))
      throw new HiveError(`--import-option ${name}: no --import makes a table ${scope}`);
    if (scope === undefined || scope === table) (scope ? forOne : forAll).push([key, text]);
  }
  return Object.fromEntries([...forAll, ...forOne].map(([key, text]) => [key, optionValue(key, text)]));
}

/** A pipe has no size and can be read only once, so it is held in memory. */
async function sourceOf(file: string, console: ImportConsole): Promise<string | File> {
  if (file === '-') return new File([await console.readInput()], 'stdin');
  const isPipe = (await stat(file)).isFIFO();
  return isPipe ? new File([await readFile(file)], file) : `file://${enginePath(resolve(file))}`;
}

/** Rewords the importer's advice, which names the API's options, for the command line. */
function forCommandLine(error: unknown, file: string, scope: string): HiveError {
  const { headline, explanation = '' } = failureOf(error);
  const advice = headline.includes('AlreadyExistsException')
    ? 'The workspace has kept it. Leave out --import, or drop the table first.'
    : /\bset \w+( to|[:,.])/i.test(explanation)
      ? `${explanation}\nTo set an option, add --import-option ${scope}KEY=VALUE.`
      : explanation;
  return new HiveError(`${file}: ${headline}`, { explanation: advice || undefined });
}

/** A value can be copied from a message, where it is JSON: `2`, `false`, `"\t"`. Text needs no quotes. */
function optionValue(key: string, text: string): unknown {
  if (text === '\\t') return '\t';
  const isJson = /^".*"$/.test(text) || !isTextOption(key);
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  return isJson && parsed.success ? parsed.output : text;
}
