import { type Deletion, deletionsIn, type TrashItem } from '../../hdfs/deletions.ts';
import type { Hdfs } from '../../hdfs/hdfs.ts';
import { lineageOf, parentOf } from '../../hdfs/path.ts';
import { trashHolding } from '../../hdfs/trash.ts';

/** Plain files may be picked out of a deletion. What a statement dropped or wrote over comes back whole. */
export function chosenDeletions(hdfs: Hdfs, paths: readonly string[]): Deletion[] {
  const chosen = new Set(paths.map((path) => hdfs.require(path).path));
  const all = [...new Set([...chosen].map(trashHolding))].flatMap((trash) => deletionsIn(hdfs, trash));
  const items = new Map(all.flatMap(({ items }) => items).map((item) => [item.path, item]));
  const holderOf = (path: string): TrashItem | undefined =>
    items.get(lineageOf(path).find((up) => items.has(up))!);
  // Choosing a trashed item picks that item alone. Choosing any other folder picks all the items in it.
  const isChosen = ({ path }: TrashItem): boolean =>
    chosen.has(path) || lineageOf(path).some((up) => chosen.has(up) && !items.has(up));
  const whole = all.flatMap((deletion) => {
    const picked = deletion.items.filter(isChosen);
    if (picked.length === 0) return [];
    return deletion.items.some(({ emptied, dropped }) => emptied || dropped)
      ? deletion
      : { ...deletion, items: picked };
  });
  const parts = [...chosen].flatMap((path) => {
    const holder = holderOf(path);
    if (!holder || holder.path === path || hdfs.require(path).isScaffold) return [];
    if (lineageOf(parentOf(path)).some((up) => chosen.has(up) && holderOf(up) === holder)) return [];
    return {
      items: [{ path, origin: holder.origin + path.slice(holder.path.length), fileCount: 0, bytes: 0 }],
    };
  });
  return [...parts, ...whole];
}
