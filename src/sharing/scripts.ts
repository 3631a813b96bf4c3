import type { SharedDocument } from '../connection/sharing.ts';
import type { Cell } from '../notebook/notebook.ts';
import { documentOf, notebookOf } from './notebooks.ts';

/** The HiveQL of a document: a worksheet's text, or that of each cell of a notebook. */
export function scriptsOf(document: SharedDocument): string[] {
  if (document.kind === 'worksheet') return [document.text];
  return notebookOf(document).cells.map(({ kind, text }) => (kind === 'query' ? text : ''));
}

/** The document with other scripts in place of those, and with the statements of `opening` before them. */
export function withScripts(
  document: SharedDocument,
  opening: string,
  scripts: readonly string[],
): SharedDocument {
  if (document.kind === 'worksheet') return { ...document, text: opening + scripts[0]! };
  const notebook = notebookOf(document);
  const first: Cell[] = opening === '' ? [] : [{ kind: 'query', text: opening.trimEnd() }];
  const cells = notebook.cells.map((cell, at) =>
    cell.kind === 'query' ? { ...cell, text: scripts[at]! } : cell,
  );
  return documentOf({ ...notebook, cells: [...first, ...cells] });
}
