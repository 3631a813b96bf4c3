import type { SharedDocument } from '../connection/sharing.ts';
import { DEFAULT_DATABASE } from '../engine/running.ts';
import type { Notebook } from '../notebook/notebook.ts';
import { parseNotebook } from '../notebook/parse.ts';
import { printNotebook } from '../notebook/print.ts';

/** The database and the variables stay out of the text, so that a variable can be left out as a worksheet's can. */
export function documentOf({ title, database, variables, cells }: Notebook): SharedDocument {
  const text = printNotebook({ title: 'Notebook', database: DEFAULT_DATABASE, variables: [], cells });
  return { kind: 'notebook', title, text, database, variables };
}

/** Throws if the text is no notebook's file. */
export function notebookOf({ title, text, database, variables }: SharedDocument): Notebook {
  return { title, database, variables, cells: parseNotebook(text).cells };
}
