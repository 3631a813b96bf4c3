import { resolve } from 'node:path';
import type { ReadOptions } from '../connection/imports.ts';
import { counted } from '../engine/statements/errors.ts';
import type { Workspace } from '../engine/workspace.ts';
import { importTable } from '../importer/importer.ts';
import type { Console } from '../shell/console.ts';
import { enginePath } from './real-disk.ts';

/** The two sides of `NAME=VALUE`. */
export type Pair = readonly [name: string, value: string];

export interface ImportFlags {
  /** Each table's name, and its file. */
  readonly import?: readonly Pair[];
  readonly importOption?: readonly Pair[];
}

/** Makes a table of each file of the real disk, as Upload Table does. */
export async function importFiles(workspace: Workspace, flags: ImportFlags, console: Console): Promise<void> {
  const { import: files = [], importOption = [] } = flags;
  // The importer checks them.
  const options = Object.fromEntries(
    importOption.map(([key, text]) => [key, optionValue(text)]),
  ) as ReadOptions;
  const session = await workspace.openSession();
  for (const [table, file] of files) {
    const path = `file://${enginePath(resolve(file))}`;
    const { rowCount, notes } = await console.interruptible((signal) =>
      importTable(session, { ...options, path, table, signal }),
    );
    console.report(`Imported ${counted(rowCount, 'row')} from ${file} as ${table}`, 'log');
    for (const { message } of notes) console.report(`Note: ${message}`, 'note');
  }
}

/** As JSON where it is that, so that a value can be copied from a message: `2`, `false`, `"\t"`, `dmy`. */
function optionValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text === '\\t' ? '\t' : text;
  }
}
