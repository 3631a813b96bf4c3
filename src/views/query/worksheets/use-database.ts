import { useEffect } from 'react';
import { useStore } from 'zustand';
import type { LocalConnection } from '../../../connection/connection.ts';
import { DEFAULT_DATABASE } from '../../../engine/running.ts';
import { useConnection } from '../../workbench/connection.ts';
import { mainSessionOf } from '../../workbench/session.ts';
import { useLive } from '../../workbench/use-live.ts';
import type { Worksheet } from './worksheets.ts';
import { scopeOf } from './worksheets-of.ts';

const readDatabases = ({ catalog }: LocalConnection): Promise<string[]> => catalog.listDatabases();

export function useDatabases(): string[] | undefined {
  return useLive(readDatabases, 'catalog').value;
}

export function useDatabase(worksheet: Worksheet): string {
  const connection = useConnection();
  return useStore(mainSessionOf(connection).summary, () => scopeOf(connection, worksheet).database);
}

/** Has the other views, and new worksheets, follow this worksheet's database. */
export function useDatabaseInSight(worksheet: Worksheet): void {
  const connection = useConnection();
  const database = useDatabase(worksheet);
  const shown = useDatabases()?.includes(database) === false ? DEFAULT_DATABASE : database;
  useEffect(() => void mainSessionOf(connection).show(shown), [connection, shown]);
}
