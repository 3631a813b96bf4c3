import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MemoryStore } from '../storage/memory-store.ts';
import { Repository } from '../storage/repository.ts';
import { takeOut } from './deletions.ts';
import { FileSystemError } from './errors.ts';
import { Hdfs } from './hdfs.ts';
import { moveToTrash } from './trash.ts';

/** The model: each path with its text, or with null for a directory. Its steps throw where the real ones must. */
type Tree = Map<string, string | null>;

function demand(condition: unknown) {
  if (!condition) throw new Error('refused');
}

function subtree(tree: Tree, top: string) {
  return [...tree].filter(([path]) => path === top || path.startsWith(`${top}/`));
}

function makeParents(tree: Tree, path: string) {
  for (const { index } of path.matchAll(/(?<=[a-c])\//g)) {
    demand(typeof tree.get(path.slice(0, index)) !== 'string');
    tree.set(path.slice(0, index), null);
  }
}

function write(tree: Tree, path: string, text: string) {
  demand(tree.get(path) !== null);
  makeParents(tree, path);
  tree.set(path, text);
}

function textOf(tree: Tree, path: string) {
  demand(typeof tree.get(path) === 'string');
  return tree.get(path)!;
}

function copy(tree: Tree, from: string, to: string) {
  demand(tree.has(from) && !tree.has(to) && !to.startsWith(`${from}/`));
  makeParents(tree, to);
  for (const [path, text] of subtree(tree, from)) tree.set(to + path.slice(from.length), text);
}

function remove(tree: Tree, top: string) {
  demand(tree.has(top));
  for (const [path] of subtree(tree, top)) tree.delete(path);
}

interface Arguments {
  path: string;
  other: string;
  text: string;
}

const bytes = (text: string) => new TextEncoder().encode(text);

const OPERATIONS: Record<
  string,
  [(hdfs: Hdfs, given: Arguments) => unknown, (tree: Tree, given: Arguments) => void]
> = {
  mkdir: [(hdfs, { path }) => hdfs.makeDirectory(path), (tree, { path }) => makeParents(tree, `${path}/`)],
  create: [
    (hdfs, { path, text }) => hdfs.writeFile(path, bytes(text)),
    (tree, { path, text }) => [demand(!tree.has(path)), write(tree, path, text)],
  ],
  overwrite: [
    (hdfs, { path, text }) => hdfs.writeFile(path, new Blob([text]), { overwrite: true }),
    (tree, { path, text }) => write(tree, path, text),
  ],
  append: [
    (hdfs, { path, text }) => hdfs.append(path, bytes(text)),
    (tree, { path, text }) => write(tree, path, (tree.get(path) ?? '') + text),
  ],
  double: [
    (hdfs, { path, other }) => hdfs.concatenate([path, path], other, { overwrite: true }),
    (tree, { path, other }) => write(tree, other, textOf(tree, path).repeat(2)),
  ],
  copy: [
    (hdfs, { path, other }) => hdfs.copy(path, other),
    (tree, { path, other }) => copy(tree, path, other),
  ],
  move: [
    (hdfs, { path, other }) => hdfs.move(path, other),
    (tree, { path, other }) => [copy(tree, path, other), remove(tree, path)],
  ],
  delete: [
    (hdfs, { path }) => hdfs.delete(path, { recursive: true }),
    (tree, { path }) => remove(tree, path),
  ],
  trash: [(hdfs, { path }) => moveToTrash(hdfs, path), (tree, { path }) => remove(tree, path)],
  trashAndRestore: [
    (hdfs, { path }) => {
      const trashed = moveToTrash(hdfs, path);
      if (trashed) takeOut(hdfs, trashed, path);
    },
    (tree, { path }) => (path.startsWith('file:') ? remove(tree, path) : demand(tree.has(path))),
  ],
};

const anyPath = fc
  .tuple(
    fc.constantFrom('/', '/', '/', 'file:///'),
    fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 2 }),
  )
  .map(([root, names]) => root + names.join('/'));

const anyStep = fc.record({
  operation: fc.constantFrom(...Object.keys(OPERATIONS)),
  path: anyPath,
  other: anyPath,
  text: fc.string({ maxLength: 4 }),
  tab: fc.nat(1),
});

const over = (transaction: ReturnType<Repository['view']>) =>
  new Hdfs(transaction, { user: 'ann', clock: () => 1 });

async function contents(hdfs: Hdfs): Promise<Tree> {
  const all = [...hdfs.walk('/'), ...hdfs.walk('file:///')].filter(({ path }) => !path.startsWith('/user'));
  const read = async (path: string) => new TextDecoder().decode(await hdfs.readFile(path));
  return new Map(
    await Promise.all(
      all.map(async ({ path, kind }) => [path, kind === 'file' ? await read(path) : null] as const),
    ),
  );
}

it('behaves as a map of paths does, from two tabs, and leaks no block', async () => {
  const property = fc.asyncProperty(fc.array(anyStep, { maxLength: 40, size: 'max' }), async (steps) => {
    const store = new MemoryStore();
    const tabs = [await Repository.open(store), await Repository.open(store)];
    let tree: Tree = new Map();
    for (const step of steps) {
      const [real, modelled] = OPERATIONS[step.operation]!;
      const outcome = tabs[step.tab]!.transact((transaction) => real(over(transaction), step));
      const next = new Map(tree);
      const isAllowed = await Promise.resolve()
        .then(() => modelled(next, step))
        .then(
          () => true,
          () => false,
        );
      if (isAllowed) await outcome;
      else await expect(outcome).rejects.toBeInstanceOf(FileSystemError);
      if (isAllowed) tree = next;
      await tabs[1 - step.tab]!.refresh();
      expect(await contents(over(tabs[1 - step.tab]!.view()))).toEqual(tree);
    }
    await tabs[0]!.transact((transaction) => {
      const hdfs = over(transaction);
      for (const { path } of [...hdfs.list('/'), ...hdfs.list('file:///')])
        hdfs.delete(path, { recursive: true });
    });
    expect(await store.listBlocks()).toEqual([]);
    const { writes } = await store.changesSince(0);
    expect(writes.filter(({ key }) => key !== '/' && key !== 'file:///')).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});
