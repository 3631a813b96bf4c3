import { parseNotebook } from './parse.ts';
import { ZEPPELIN_FILE } from './signature.ts';
import { type ImportedNotebook, importNote } from './zeppelin/import-note.ts';

const MOST_CELLS = 5000;

/** A notebook's own file, or a Zeppelin note. Throws an error that says what is wrong with it. */
export function readNotebookFile(name: string, text: string): ImportedNotebook {
  const title = name.replace(/\.\w+$/, '');
  const read = ZEPPELIN_FILE.test(name)
    ? importNote(text, title)
    : { notebook: parseNotebook(text, title), remarks: [] };
  const { length } = read.notebook.cells;
  if (length > MOST_CELLS)
    throw new Error(`It has ${length} cells, and a notebook holds at most ${MOST_CELLS}.`);
  return read;
}
