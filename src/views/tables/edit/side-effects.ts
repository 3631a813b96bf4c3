import { qualifiedName, type Table } from '../../../engine/catalog.ts';
import type { TableEdit } from './alter-statements.ts';

const SELECTS_ALL = /(select|distinct|all|[,.])\s*\*/i;

/** What an edit would do beyond its own table, as sentences. The user is asked about any. */
export function sideEffectsOf(table: Table, edit: TableEdit, allTables: readonly Table[]): string[] {
  const { location } = table.storage;
  const others = allTables.filter((other) => qualifiedName(other) !== qualifiedName(table));
  const external = `${table.name} is external, and its files in ${location} may be rewritten.`;
  const sharers = others
    .filter(({ storage }) => storage.location === location)
    .map((other) => `${qualifiedName(other)} reads the same files, and may then misread them.`);
  const views = others.flatMap((other) => {
    const words = new Set(other.view?.query.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
    const mentions = (name: string): boolean =>
      name.split(/[^\p{L}\p{N}_]+/u).every((word) => words.has(word));
    if (!mentions(table.name)) return [];
    if (edit.movesColumns && SELECTS_ALL.test(other.view?.query ?? ''))
      return `The view ${qualifiedName(other)} selects *, and may show values under the wrong names. Create it again afterwards.`;
    const used = edit.lostNames.find(mentions);
    return used ? `The view ${qualifiedName(other)} mentions ${used}, and may stop working.` : [];
  });
  if (!edit.isRewrite) return views;
  return [...(table.kind === 'external' ? [external] : []), ...sharers, ...views];
}
