import type { LocalConnection } from '../../connection/connection.ts';
import type { SharedDocument } from '../../connection/sharing.ts';
import { Shelf } from '../../connection/shelf.ts';
import type { Notebook } from '../../notebook/notebook.ts';
import { hrefTo } from '../workbench/navigation.ts';
import { activeKey } from '../workbench/open-documents.ts';

/** The id of the document that a share's workspace starts with. It sorts before any other. */
export const SHARED_DOCUMENT = '0-shared';

/** Where each kind of document is stored and shown. */
export const HOMES = {
  worksheet: { shelf: 'worksheets', view: 'query' },
  notebook: { shelf: 'notebooks', view: 'notebooks' },
};

/** Reading a notebook takes the parser, which a worksheet's page does without. */
const loadNotebooks = (): Promise<typeof import('../../sharing/notebooks.ts')> =>
  import('../../sharing/notebooks.ts');

async function storedForm(document: SharedDocument): Promise<object> {
  const { kind, ...worksheet } = document;
  if (kind === 'worksheet') return worksheet;
  const notebook = (await loadNotebooks()).notebookOf(document);
  return { ...notebook, cells: notebook.cells.map((cell, at) => ({ ...cell, id: `shared-${at}` })) };
}

/** Stores a document where its view finds it, unless the id is taken. */
export async function shelve(
  connection: LocalConnection,
  id: string,
  document: SharedDocument,
): Promise<void> {
  const shelf = new Shelf<object>(connection, HOMES[document.kind].shelf);
  await shelf.save(id, { ...(await storedForm(document)), id }, undefined);
}

/** The worksheets and notebooks that have any text, by id, the oldest first. */
export async function shelvedDocuments(connection: LocalConnection): Promise<Map<string, SharedDocument>> {
  const found: [string, SharedDocument][] = [];
  for (const { id, value } of await new Shelf<SharedDocument>(connection, HOMES.worksheet.shelf).list()) {
    const { title, text, database, variables } = value;
    if (text.trim() !== '') found.push([id, { kind: 'worksheet', title, text, database, variables }]);
  }
  for (const { id, value } of await new Shelf<Notebook>(connection, HOMES.notebook.shelf).list())
    if (value.cells.some(({ text }) => text.trim() !== ''))
      found.push([id, (await loadNotebooks()).documentOf(value)]);
  return new Map(found.sort(([first], [second]) => (first < second ? -1 : 1)));
}

/** Has the next page of this tab open with the document in front. Gives the route of its view. */
export function showOnArrival(id: string, { kind }: SharedDocument): string {
  sessionStorage.setItem(activeKey(HOMES[kind].shelf), id);
  return hrefTo(HOMES[kind].view);
}
