import type { LocalConnection } from '../../connection/connection.ts';
import type { SharedDocument } from '../../connection/sharing.ts';
import { Shelf } from '../../connection/shelf.ts';
import { activeKey, type TitledDocument } from '../workbench/open-documents.ts';

type StoredWorksheet = TitledDocument & Omit<SharedDocument, 'kind'>;

/** Stores a document where its view finds it, unless the id is taken. */
export async function shelve(
  connection: LocalConnection,
  id: string,
  { title, text, database, variables }: SharedDocument,
): Promise<boolean> {
  return (
    await new Shelf<StoredWorksheet>(connection, 'worksheets').save(
      id,
      { id, title, text, database, variables },
      undefined,
    )
  ).saved;
}

/** The documents of a workspace that have any text, by id. */
export async function shelvedDocuments(connection: LocalConnection): Promise<Map<string, SharedDocument>> {
  const worksheets = await new Shelf<StoredWorksheet>(connection, 'worksheets').list();
  return new Map(
    worksheets
      .filter(({ value }) => value.text.trim() !== '')
      .map(({ id, value: { title, text, database, variables } }) => [
        id,
        { kind: 'worksheet', title, text, database, variables },
      ]),
  );
}

/** The id of the document that a share's workspace starts with. */
export const SHARED_DOCUMENT = '0-shared';

/** Has the next page of this tab open with the document in front. Gives the route of its view. */
export function showOnArrival(id: string, _document: SharedDocument): string {
  sessionStorage.setItem(activeKey('worksheets'), id);
  return '#/query';
}
