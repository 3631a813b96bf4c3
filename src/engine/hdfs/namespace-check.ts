import type { Transaction } from '../storage/transaction.ts';
import { joinPath, ROOT_PATHS } from './path.ts';
import { childrenOf, type Inode, INODES, ROOTS } from './stored-volume.ts';

interface NamespaceCheck {
  readonly problems: readonly string[];
  /** For each block, a file that uses it. */
  readonly paths: ReadonlyMap<string, string>;
}

/** The inodes must form one tree for each disk, and each file must keep alive the blocks that it lies in. */
export function checkNamespace(view: Transaction): NamespaceCheck {
  const problems: string[] = [];
  const paths = new Map<string, string>();
  const reached = new Set([ROOTS.id]);

  function visit(directory: string, id: string): void {
    const children = childrenOf({ id });
    if (reached.has(children.id)) return void problems.push(`${directory}: the folder is in two places`);
    reached.add(children.id);
    view.snapshot.forEachIn(children.id, (name, { value, blocks }) => {
      const inode = value as Inode;
      const path = joinPath(directory, name);
      if (inode.kind === 'directory') return visit(path, inode.id);
      const { extents, size } = inode.content;
      const held = new Set(blocks);
      for (const { block } of extents) paths.set(block, path);
      if (extents.some(({ block }) => !held.has(block)))
        problems.push(`${path}: does not hold on to its blocks`);
      if (extents.reduce((sum, extent) => sum + extent.size, 0) !== size)
        problems.push(`${path}: its blocks do not add up to its size`);
    });
  }

  for (const root of ROOT_PATHS) visit(root, root);
  for (const { collection, key } of view.recordsOf([INODES])) {
    if (!reached.has(collection)) problems.push(`${key}: in a folder that does not exist`);
  }
  return { problems, paths };
}
