import { useCallback, useEffect, useState } from 'react';
import type { LocalConnection } from '../../connection/connection.ts';
import type { StoredDocument } from '../../connection/documents.ts';
import { Shelf } from '../../connection/shelf.ts';
import { useConnection } from './connection.ts';

/** Both are absent until the first answer. */
export interface Live<T> {
  readonly value?: T;
  readonly error?: unknown;
}

type Topic = 'files' | 'catalog' | 'history' | `shelf:${string}`;

/** What `read` gives, read again whenever the topic changes in any tab. Keep `read` stable with `useCallback`. */
export function useLive<T>(read: (connection: LocalConnection) => Promise<T>, topic: Topic): Live<T> {
  const connection = useConnection();
  const [answer, setAnswer] = useState<Live<T> & { readonly to?: unknown }>({});

  useEffect(() => {
    let isWanted = true;
    let isReading = false;
    let isStale = false;

    /** A burst of changes costs one more read, not one for each. */
    async function refresh(): Promise<void> {
      isStale = true;
      if (isReading) return;
      isReading = true;
      while (isStale && isWanted) {
        isStale = false;
        const live = await read(connection).then(
          (value) => ({ value }),
          (error: unknown) => ({ error }),
        );
        if (isWanted) setAnswer({ ...live, to: read });
      }
      isReading = false;
    }

    void refresh();
    const unsubscribe = connection.subscribe((event) => {
      const changed = event.kind === 'documents' ? `shelf:${event.shelf}` : event.kind;
      if (changed === topic || (event.kind === 'status' && event.status === 'ready')) void refresh();
    });
    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [connection, read, topic]);

  return answer.to === read ? answer : {};
}

export function useShelf<T>(name: string): Live<StoredDocument<T>[]> {
  const read = useCallback((connection: LocalConnection) => new Shelf<T>(connection, name).list(), [name]);
  return useLive(read, `shelf:${name}`);
}
