import { useCallback, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ConnectionEvent, LocalConnection } from '../../connection/connection.ts';
import type { StoredDocument } from '../../connection/documents.ts';
import { Shelf } from '../../connection/shelf.ts';
import { useConnection } from './connection.ts';

/** Both are absent until the first answer. */
export interface Live<T> {
  readonly value?: T;
  readonly error?: unknown;
}

/** `table` is the catalogue together with the tables' partitions and counts. */
type Topic = 'files' | 'catalog' | 'table' | 'history' | `shelf:${string}`;

/**
 * After a list of the catalogue is read and drawn, it rests in proportion to both. So it takes a bounded share of the
 * time of a script that changes it with every statement, however long it grows.
 */
const REST = { least: 30, perItem: 0.5, perMillisecondOfDrawing: 9 };

function isAbout(topic: Topic, event: ConnectionEvent): boolean {
  if (event.kind === 'status') return event.status === 'ready';
  if (event.kind === 'documents') return topic === `shelf:${event.shelf}`;
  return topic === 'table'
    ? event.kind === 'catalog' || event.kind === 'table-contents'
    : topic === event.kind;
}

function rest(list: unknown, drawing: number): Promise<void> {
  const items = Array.isArray(list) ? list.length : 0;
  const milliseconds = items * REST.perItem + drawing * REST.perMillisecondOfDrawing;
  return new Promise((resolve) => setTimeout(resolve, Math.max(REST.least, milliseconds)));
}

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
        const live: Live<T> = await read(connection).then(
          (value) => ({ value }),
          (error: unknown) => ({ error }),
        );
        if (!isWanted) return;
        const started = performance.now();
        flushSync(() => setAnswer({ ...live, to: read }));
        if (topic === 'catalog') await rest(live.value, performance.now() - started);
      }
      isReading = false;
    }

    void refresh();
    const unsubscribe = connection.subscribe((event) => {
      if (isAbout(topic, event)) void refresh();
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
