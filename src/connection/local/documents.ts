import { type Collection, collection } from '../../engine/storage/collection.ts';
import type { Repository } from '../../engine/storage/repository.ts';
import { uniqueId } from '../../engine/storage/unique-id.ts';
import type { Documents, StoredDocument } from '../documents.ts';

export const DOCUMENTS = 'documents';

function documentsOn(shelf: string): Collection<StoredDocument> {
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
        const current = { id, version: uniqueId(), value };
        transaction.put(documentsOn(shelf), id, current);
        return { saved: true, current };
      }),
    remove: (shelf, ids) =>
      repository.transact((transaction) => {
        for (const id of ids) transaction.delete(documentsOn(shelf), id);
      }),
  };
}
