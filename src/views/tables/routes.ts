import { navigate } from '../workbench/navigation.ts';

/** Takes the place of a tab's name in `/database/table/tab`. */
export const EDIT_PAGE = 'edit';

export function showInTables(...names: readonly [database: string, table?: string, page?: string]): void {
  navigate('tables', `/${names.filter(Boolean).join('/')}`);
}
