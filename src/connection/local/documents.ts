import {
  type Collection,
  collection,
  collectionPath,
  type Repository,
  type Transaction,
  uniqueId,
} from '../../engine/store.ts';
import type { Notebook } from '../../notebook/notebook.ts';
import { printNotebook } from '../../notebook/print.ts';
import type { Documents, StoredDocument } from '../documents.ts';

export const DOCUMENTS = 'documents';

/** The shelves whose documents hold HiveQL that the user wrote. */
const SCRIPT_SHELVES = ['worksheets', 'saved-queries'];

export interface ShelvedDocument {
  readonly shelf: string;
  readonly id: string;
  readonly value: unknown;
}

export function documentsOn(shelf: string): Collection<StoredDocument> {
  return collection(DOCUMENTS, shelf);
}

export function localDocuments(repository: Repository): Documents {
  return {
    list: async (shelf) => repository.view().values(documentsOn(shelf)),
    get: async (shelf, id) => repository.view().get(documentsOn(shelf), id),
    save: (shelf, id, value, version) =>
      repository.transact((transaction) => {
        const stored = transaction.get(documentsOn(shelf), id);
        if (stored?.version !== version) return { saved: false, current: stored };
        return { saved: true, current: putDocument(transaction, { shelf, id, value }) };
      }),
    remove: (shelf, ids) =>
      repository.transact((transaction) => {
        for (const id of ids) transaction.delete(documentsOn(shelf), id);
      }),
  };
}

export function allDocuments(transaction: Transaction): ShelvedDocument[] {
  return transaction.recordsOf([DOCUMENTS]).map((record) => ({
    shelf: collectionPath(record.collection)[1]!,
    id: record.key,
    value: (record.entry!.value as StoredDocument).value,
  }));
}

export function findDocument(
  transaction: Transaction,
  shelf: string,
  id: string,
): ShelvedDocument | undefined {
  const stored = transaction.get(documentsOn(shelf), id);
  return stored && { shelf, id, value: stored.value };
}

export function putDocument(transaction: Transaction, { shelf, id, value }: ShelvedDocument): StoredDocument {
  const document = { id, version: uniqueId(), value };
  transaction.put(documentsOn(shelf), id, document);
  return document;
}

/** Nothing unless the document is a worksheet, a notebook or a saved query. */
export function scriptIn({ shelf, id, value }: ShelvedDocument): { title: string; text: string } | undefined {
  if (shelf === 'notebooks')
    return { title: (value as Notebook).title, text: printNotebook(value as Notebook) };
  if (!SCRIPT_SHELVES.includes(shelf)) return undefined;
  const { title = id, text } = value as { title?: string; text: string };
  return { title, text };
}
