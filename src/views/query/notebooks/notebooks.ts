import type { Variables } from '../../../connection/queries.ts';
import { holdsPassword } from '../../../connection/scope.ts';
import { Shelf } from '../../../connection/shelf.ts';
import { DEFAULT_DATABASE } from '../../../engine/running.ts';
import { type Cell, hiveQlOf, type Notebook } from '../../../notebook/notebook.ts';
import { printNotebook } from '../../../notebook/print.ts';
import { scopeAt } from '../../../notebook/scope.ts';
import { perWorkspace, type WorkbenchConnection } from '../../workbench/connection.ts';
import { newId } from '../../workbench/ids.ts';
import { OpenDocuments, type TitledDocument } from '../../workbench/open-documents.ts';
import { mainSessionOf } from '../../workbench/session.ts';
import { inThisTab } from '../worksheets/tab-host.ts';
import { variablesInForce } from '../worksheets/variables.ts';
import type { Worksheet } from '../worksheets/worksheets.ts';

export interface StoredCell extends Cell {
  /** It stays with the cell when that moves. A file has none. */
  readonly id: string;
}

export interface StoredNotebook extends TitledDocument, Notebook {
  readonly cells: readonly StoredCell[];
}

export function newCell(kind: Cell['kind']): StoredCell {
  return { id: newId(), kind, text: '' };
}

export function isBlank({ cells }: Notebook): boolean {
  return cells.every(({ text }) => text.trim() === '');
}

function blank(others: readonly StoredNotebook[]): StoredNotebook {
  const numbers = others.map(({ title }) => Number(/^Notebook(\d+)$/.exec(title)?.[1] ?? 0));
  const title = `Notebook${Math.max(0, ...numbers) + 1}`;
  return { id: newId(), title, database: DEFAULT_DATABASE, variables: [], cells: [newCell('query')] };
}

export const notebooksOf = perWorkspace((connection) =>
  inThisTab<StoredNotebook>(
    'notebook',
    (host) =>
      new OpenDocuments<StoredNotebook>(
        new Shelf(connection, 'notebooks'),
        { blank, isBlank, upgrade: (stored) => stored },
        host,
      ),
  ),
);

/** What may leave the browser in a file or a report. */
export function publicVariables({ cells, variables }: Notebook): Variables {
  return variablesInForce({ text: hiveQlOf(cells), variables }).filter(
    (variable) => !holdsPassword(variable),
  );
}

/** The text of the notebook's `.hql` file. */
export function fileOf(notebook: Notebook): string {
  return printNotebook({ ...notebook, variables: publicVariables(notebook) });
}

/** A new notebook starts in the database in sight. One that is already open as it stands is shown instead. */
export function openNotebook(connection: WorkbenchConnection, content?: Notebook): StoredNotebook {
  const notebooks = notebooksOf(connection);
  if (!content) return notebooks.open({ database: mainSessionOf(connection).summary.getState().database });
  const file = fileOf(content);
  const twin = notebooks.state
    .getState()
    .all.find((other) => other.title === content.title && fileOf(other) === file);
  return notebooks.open(
    twin ?? { ...content, cells: content.cells.map((cell) => ({ ...cell, id: newId() })) },
  );
}

/** A copy of a notebook has the same cell ids, so runs and editors know a cell by both ids. */
export function cellKey(notebookId: string, cellId: string): string {
  return `${notebookId}/${cellId}`;
}

/** The Query view's parts run, check and show a cell as they do a worksheet. This one is on no shelf. */
export function asWorksheet(notebook: StoredNotebook, position: number): Worksheet {
  const { id, text } = notebook.cells[position]!;
  const title = `${notebook.title}, cell ${position + 1}`;
  return { id: cellKey(notebook.id, id), title, text, ...scopeAt(notebook, position) };
}
