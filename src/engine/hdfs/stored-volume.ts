import { type Collection, collection } from '../storage/collection.ts';
import type { Extent } from '../storage/staging.ts';
import type { Write } from '../storage/store.ts';
import type { Transaction } from '../storage/transaction.ts';
import { uniqueId } from '../storage/unique-id.ts';
import { type Content, readBlob, readBytes } from './content.ts';
import { isRoot, joinPath, nameOf, parentOf, ROOT_PATHS } from './path.ts';
import type { Attributes, FileStatus, OpenFile, Volume } from './volume.ts';

/** Kept under its name among its parent's children, so that moving a directory rewrites one record. */
export type Inode = FileInode | DirectoryInode;

interface FileInode extends Attributes {
  readonly kind: 'file';
  readonly content: Content;
}

interface DirectoryInode extends Attributes {
  readonly kind: 'directory';
  readonly id: string;
}

export const INODES = 'inodes';
const TIMES = 'directory-times';

/** The families of records that make up the file system. */
export const FILE_FAMILIES = [INODES, TIMES];

/** Roots whose attributes have been set, by path. */
export const ROOTS = collection<Inode>(INODES);

/** Directories' modification times, apart from the inodes, so that two writers in one directory do not conflict. */
const DIRECTORY_TIMES = collection<number>(TIMES);

const ROOT_ATTRIBUTES = { owner: 'hdfs', group: 'hdfs', mode: 0o755, modified: 0, replication: 0 };

/** The children of each directory that a transaction has found, by path, so that it need not walk from the root. */
type KnownDirectories = Map<string, Collection<Inode>>;
const knownDirectories = new WeakMap<Transaction, KnownDirectories>();

/** HDFS and the simulated local disk, as records of a transaction. */
export class StoredVolume implements Volume {
  readonly #transaction: Transaction;
  readonly #clock: () => number;
  /** Directories made through this volume, whose modification time needs no update. */
  readonly #made = new Set<string>();
  readonly #known: KnownDirectories;

  constructor(transaction: Transaction, clock: () => number) {
    this.#transaction = transaction;
    this.#clock = clock;
    this.#known = knownDirectories.get(transaction) ?? new Map();
    knownDirectories.set(transaction, this.#known);
  }

  stat(path: string): FileStatus | undefined {
    const inode = this.#find(path);
    return inode && this.#statusOf(path, nameOf(path), inode);
  }

  list(directory: string): FileStatus[] {
    return this.#transaction
      .entries(childrenOf(this.#directory(directory)))
      .map(([name, inode]) => this.#statusOf(joinPath(directory, name), name, inode));
  }

  isEmpty(directory: string): boolean {
    return this.#transaction.isEmpty(childrenOf(this.#directory(directory)));
  }

  open(path: string): OpenFile {
    const { content } = this.#find(path) as FileInode;
    const { store, staging } = this.#transaction;
    return {
      path,
      size: content.size,
      contentId: content.id,
      read: (start, end) => staging.flush().then(() => readBytes(store, content, start, end)),
      blob: () => staging.flush().then(() => readBlob(store, content)),
    };
  }

  async share(file: string): Promise<Content> {
    return (this.#find(file) as FileInode).content;
  }

  makeDirectory(path: string, attributes: Attributes): void {
    const id = uniqueId();
    this.#made.add(id);
    this.#link(path, { ...attributes, kind: 'directory', id });
  }

  async putFile(path: string, content: Content, attributes: Attributes): Promise<void> {
    this.#link(path, { ...attributes, kind: 'file', content });
  }

  setAttributes(path: string, attributes: Partial<Attributes>): void {
    const inode = { ...this.#find(path)!, ...attributes };
    if (inode.kind === 'directory' && attributes.modified !== undefined) {
      this.#transaction.put(DIRECTORY_TIMES, inode.id, attributes.modified);
    }
    if (isRoot(path)) this.#transaction.put(ROOTS, path, inode);
    else this.#put(this.#directory(parentOf(path)), nameOf(path), inode);
  }

  rename(from: string, to: string): void {
    this.#link(to, this.#find(from)!);
    this.#unlink(from);
  }

  remove(path: string): void {
    this.#removeBelow(this.#find(path)!);
    this.#unlink(path);
  }

  #find(path: string): Inode | undefined {
    if (isRoot(path))
      return this.#transaction.get(ROOTS, path) ?? { ...ROOT_ATTRIBUTES, kind: 'directory', id: path };
    const children = this.#childrenAt(parentOf(path));
    return children && this.#transaction.get(children, nameOf(path));
  }

  #childrenAt(directory: string): Collection<Inode> | undefined {
    let children = this.#known.get(directory);
    if (children) return children;
    const inode = this.#find(directory);
    if (inode?.kind !== 'directory') return undefined;
    children = childrenOf(inode);
    this.#known.set(directory, children);
    return children;
  }

  #directory(path: string): DirectoryInode {
    return this.#find(path) as DirectoryInode;
  }

  #statusOf(path: string, name: string, inode: Inode): FileStatus {
    const { kind, owner, group, mode, replication, trashedFrom, deletion, isScaffold } = inode;
    const { size, id: contentId } = kind === 'file' ? inode.content : { size: 0, id: '' };
    const touched = kind === 'directory' ? this.#transaction.peek(DIRECTORY_TIMES, inode.id) : undefined;
    const modified = touched ?? inode.modified;
    const status = { path, name, kind, size, contentId, owner, group, mode, modified, replication };
    return trashedFrom || isScaffold ? { ...status, trashedFrom, deletion, isScaffold } : status;
  }

  #put(parent: DirectoryInode, name: string, inode: Inode): void {
    const blocks = inode.kind === 'file' ? inode.content.extents.map(({ block }) => block) : undefined;
    this.#transaction.put(childrenOf(parent), name, inode, blocks);
  }

  #link(path: string, inode: Inode): void {
    const parent = this.#directory(parentOf(path));
    this.#put(parent, nameOf(path), inode);
    this.#touch(parent);
  }

  #unlink(path: string): void {
    const parent = this.#directory(parentOf(path));
    this.#transaction.delete(childrenOf(parent), nameOf(path));
    // The cache knows a directory's descendants only if it knows the directory, so otherwise it is still right.
    if (this.#known.has(path)) this.#known.clear();
    this.#touch(parent);
  }

  #touch({ id }: DirectoryInode): void {
    if (this.#made.has(id)) return;
    const entry = { value: this.#clock(), dispensable: true } as const;
    this.#transaction.write({ collection: DIRECTORY_TIMES.id, key: id, entry });
  }

  #removeBelow(inode: Inode): void {
    if (inode.kind === 'file') return;
    const children = childrenOf(inode);
    for (const [name, child] of this.#transaction.entries(children)) {
      this.#removeBelow(child);
      this.#transaction.delete(children, name);
    }
    this.#transaction.delete(DIRECTORY_TIMES, inode.id);
  }
}

export function childrenOf({ id }: Pick<DirectoryInode, 'id'>): Collection<Inode> {
  return collection(INODES, id);
}

/** Where the bytes lie, if this record of the file system is a file's. */
export function extentsOf({ entry }: Write): readonly Extent[] {
  return entry?.blocks ? (entry.value as FileInode).content.extents : [];
}

/** All that is on both disks, whoever may read it, each directory before what it holds. */
export function everyEntry(view: Transaction): FileStatus[] {
  const volume = new StoredVolume(view, () => 0);
  const entries = ROOT_PATHS.map((root) => volume.stat(root)!);
  for (const { kind, path } of entries) {
    if (kind === 'directory') for (const child of volume.list(path)) entries.push(child);
  }
  return entries;
}
