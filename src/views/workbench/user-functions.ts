import type { LocalConnection } from '../../connection/connection.ts';
import type { FoundFunction } from '../../engine/language.ts';
import { type Live, useLive } from './use-live.ts';

const list = ({ catalog }: LocalConnection): Promise<FoundFunction[]> => catalog.listFunctions();

export function useUserFunctions(): Live<FoundFunction[]> {
  return useLive(list, 'catalog');
}
