import { createContext, use } from 'react';
import type { LocalConnection } from '../../connection/connection.ts';

export const ConnectionContext = createContext<LocalConnection | undefined>(undefined);

export function useConnection(): LocalConnection {
  return use(ConnectionContext)!;
}

/** State that belongs to a workspace and outlives the views that show it: made once, at first use. */
export function perConnection<T>(
  create: (connection: LocalConnection) => T,
): (connection: LocalConnection) => T {
  const made = new WeakMap<LocalConnection, T>();
  return (connection) => {
    if (!made.has(connection)) made.set(connection, create(connection));
    return made.get(connection)!;
  };
}
