import type { BlockData } from '../storage/store.ts';
import type { Transaction } from '../storage/transaction.ts';
import { type Content, ContentWriter, contentOf, stageContent } from './content.ts';
import { FileSystemError } from './errors.ts';
import { expandGlob, hasGlob } from './glob.ts';
import {
  checkNames,
  homeDirectory,
  isLocal,
  isRoot,
  isWithin,
  joinPath,
  localHomeDirectory,
  parentOf,
  resolvePath,
} from './path.ts';
import { type Access, checkAccess, checkAttributeChange, checkRemoval } from './permissions.ts';
import { StoredVolume } from './stored-volume.ts';
import { type Attributes, type FileStatus, NO_TRASH_MARKS, type OpenFile, type Volume } from './volume.ts';

/** Permissions never hold this user back. */
const SUPERUSER = 'hdfs';

/** While this local file exists, HDFS is in safe mode, and nothing in it can be changed. */
export const SAFE_MODE_FILE = 'file:///var/run/hadoop/safemode';

export interface HdfsOptions {
  readonly user: string;
  /** Milliseconds since 1970. */
  readonly clock: () => number;
  /** Without it the user is a superuser, as on a one-node machine. */
  readonly enforcePermissions?: boolean;
  /** Stands in for the simulated local disk. */
  readonly localDisk?: Volume;
  /** Where relative local paths start; the user's local home by default. */
  readonly localDirectory?: string;
}

/** Something that happened to a file or a whole directory. Parents made on the way are not told. */
export interface FileEvent {
  readonly kind: 'created' | 'moved' | 'trashed' | 'deleted';
  readonly path: string;
  readonly directory: boolean;
  /** Where it was moved, or where it lies in the trash. */
  readonly destination?: string;
}

export interface WriteOptions {
  /** Replace a file that is there. */
  readonly overwrite?: boolean;
}

export interface FileOutput {
  /** Owns the bytes from then on. */
  readonly write: (bytes: Uint8Array) => Promise<void>;
  /** The file appears only now. */
  close(): Promise<FileStatus>;
}

/**
 * HDFS and the local disk, as one user sees them in one transaction. Methods take a path as a user would
 * type it; a destination is the exact new path, and its missing parents are made.
 */
export class Hdfs {
  readonly user: string;
  readonly clock: () => number;
  readonly events: FileEvent[] = [];
  readonly #transaction: Transaction;
  readonly #options: HdfsOptions;
  readonly #stored: Volume;

  constructor(transaction: Transaction, options: HdfsOptions) {
    this.user = options.user;
    this.clock = options.clock;
    this.#transaction = transaction;
    this.#options = options;
    this.#stored = new StoredVolume(transaction, options.clock);
  }

  /** The same transaction, for another user or from another working directory. */
  with(options: Partial<HdfsOptions>): Hdfs {
    return new Hdfs(this.#transaction, { ...this.#options, ...options });
  }

  resolve(path: string): string {
    return resolvePath(path, homeDirectory(this.user));
  }

  /** For a path that follows the word LOCAL. */
  resolveLocal(path: string): string {
    return resolvePath(path, this.#options.localDirectory ?? localHomeDirectory(this.user));
  }

  stat(path: string): FileStatus | undefined {
    const resolved = this.resolve(path);
    if (this.#enforces(resolved) && !isRoot(resolved)) {
      const parent = this.stat(parentOf(resolved));
      if (parent?.kind === 'directory') this.#check(parent, 'EXECUTE');
    }
    return this.#volume(resolved).stat(resolved);
  }

  /** Like `stat`, for a path that must exist. */
  require(path: string): FileStatus {
    const status = this.stat(path);
    if (!status) throw new FileSystemError('not-found', path);
    return status;
  }

  /** In name order. A file lists as itself. */
  list(path: string): FileStatus[] {
    const status = this.require(path);
    if (status.kind === 'file') return [status];
    this.#check(status, 'READ_EXECUTE');
    return this.#volume(status.path).list(status.path);
  }

  isEmpty(directory: string): boolean {
    const { path } = this.require(directory);
    return this.#volume(path).isEmpty?.(path) ?? this.list(path).length === 0;
  }

  /** Everything below a directory, each directory before what it holds. */
  *walk(path: string): Generator<FileStatus> {
    for (const status of this.list(path)) {
      yield status;
      if (status.kind === 'directory') yield* this.walk(status.path);
    }
  }

  /** A path that exists matches itself, even with a name such as `sales [2020].csv`. */
  glob(pattern: string): FileStatus[] {
    const exact = this.stat(pattern);
    if (exact) return [exact];
    return hasGlob(pattern) ? expandGlob(this.resolve(pattern), this) : [];
  }

  open(path: string): OpenFile {
    const file = this.#readable(path);
    return this.#volume(file).open(file);
  }

  /** The bytes must not be changed. */
  readFile(path: string): Promise<Uint8Array> {
    const file = this.open(path);
    return file.read(0, file.size);
  }

  /** Like `mkdir -p`. */
  makeDirectory(path: string): FileStatus {
    const isNew = !this.stat(path);
    const directory = this.#ensureDirectory(this.resolve(path));
    if (isNew) this.#record('created', directory);
    return directory;
  }

  /** Owns `data` from now on. */
  async writeFile(path: string, data: BlockData, options?: WriteOptions): Promise<FileStatus> {
    return this.putContent(path, await stageContent(this.#transaction.staging, data), options);
  }

  /** Starts a file that is written as a stream. */
  create(path: string, options?: WriteOptions): FileOutput {
    const writer = new ContentWriter(this.#transaction.staging);
    return {
      write: (bytes) => writer.write(bytes),
      close: async () => this.putContent(path, await writer.finish(), options),
    };
  }

  /** Makes a file of blocks that are already staged. */
  async putContent(path: string, content: Content, options?: WriteOptions): Promise<FileStatus> {
    return this.#record('created', await this.#putFile(this.resolve(path), content, options));
  }

  /** Makes the file if it is not there. */
  async append(path: string, data: BlockData): Promise<FileStatus> {
    const before = this.stat(path) ? (await this.#share(path)).extents : [];
    const added = await stageContent(this.#transaction.staging, data);
    return this.putContent(path, contentOf([...before, ...added.extents]), { overwrite: true });
  }

  /** Makes a file of the sources' bytes, one after another. They stay as they are. */
  async concatenate(sources: readonly string[], path: string, options?: WriteOptions): Promise<FileStatus> {
    const parts = await Promise.all(sources.map((source) => this.#share(source)));
    return this.putContent(path, contentOf(parts.flatMap(({ extents }) => extents)), options);
  }

  /** Shares the blocks. With `overwrite`, a directory is merged into one that is there. */
  async copy(from: string, to: string, options?: WriteOptions): Promise<FileStatus> {
    const source = this.require(from);
    return this.#record('created', await this.#copy(source, this.#destination(source, to), options));
  }

  /** Within one disk; `move` also crosses between them. */
  rename(from: string, to: string, kind: 'moved' | 'trashed' = 'moved'): FileStatus {
    const source = this.#removable(from);
    const target = this.#destination(source, to);
    if (isLocal(source.path) !== isLocal(target))
      throw new FileSystemError('invalid', to, 'it is on another disk');
    this.#prepare(target);
    const volume = this.#volume(target);
    volume.rename(source.path, target);
    if (source.trashedFrom || source.isScaffold) volume.setAttributes(target, NO_TRASH_MARKS);
    this.#record(kind, source, target);
    return this.require(target);
  }

  async move(from: string, to: string): Promise<FileStatus> {
    const source = this.#removable(from);
    const target = this.resolve(to);
    if (isLocal(source.path) === isLocal(target)) return this.rename(from, to);
    const moved = await this.#copy(source, target);
    this.#volume(source.path).remove(source.path);
    this.#record('moved', source, target);
    return moved;
  }

  /** Deletes permanently. `moveToTrash` is the way that can be restored. */
  delete(path: string, { recursive = false } = {}): void {
    const status = this.#removable(path);
    if (status.kind === 'directory' && !recursive && !this.isEmpty(path)) {
      throw new FileSystemError('not-empty', path);
    }
    if (status.kind === 'directory' && this.#enforces(status.path)) {
      for (const entry of this.walk(path)) this.#removable(entry.path);
    }
    this.#volume(status.path).remove(status.path);
    this.#record('deleted', status);
  }

  /** Give only the attributes that are to change. */
  setAttributes(path: string, attributes: Partial<Attributes>): void {
    const status = this.require(path);
    this.#checkSafeMode(status.path);
    if (this.#enforces(status.path)) checkAttributeChange(this.user, status, attributes);
    this.#volume(status.path).setAttributes(status.path, attributes);
  }

  /** Throws, before anything is deleted, if the disk protects the path, as the real disk does a user's files. */
  checkDisposable(path: string): void {
    const status = this.stat(path);
    if (status) this.#volume(status.path).checkDisposable?.(status.path);
  }

  /** For a file that Skep has just written as a result. */
  async markDisposable(path: string): Promise<void> {
    const file = this.resolve(path);
    await this.#volume(file).markDisposable?.(file);
  }

  #enforces(path: string): boolean {
    return this.#options.enforcePermissions === true && this.user !== SUPERUSER && !isLocal(path);
  }

  #checkSafeMode(path: string): void {
    if (!isLocal(path) && this.#stored.stat(SAFE_MODE_FILE)) throw new FileSystemError('safe-mode', path);
  }

  #volume(path: string): Volume {
    return (isLocal(path) && this.#options.localDisk) || this.#stored;
  }

  #check(status: FileStatus, access: Access): void {
    if (this.#enforces(status.path)) checkAccess(this.user, status, access);
  }

  #record(kind: FileEvent['kind'], status: FileStatus, destination?: string): FileStatus {
    const event = { kind, path: status.path, directory: status.kind === 'directory' };
    this.events.push(destination ? { ...event, destination } : event);
    return status;
  }

  #readable(path: string): string {
    const status = this.require(path);
    if (status.kind === 'directory') throw new FileSystemError('is-a-directory', path);
    this.#check(status, 'READ');
    return status.path;
  }

  #removable(path: string): FileStatus {
    const status = this.require(path);
    if (isRoot(status.path)) throw new FileSystemError('is-root', path);
    this.#checkSafeMode(status.path);
    if (this.#enforces(status.path)) checkRemoval(this.user, this.require(parentOf(status.path)), status);
    return status;
  }

  #share(path: string): Promise<Content> {
    const file = this.#readable(path);
    return this.#volume(file).share(file);
  }

  #destination(source: FileStatus, to: string): string {
    const target = this.resolve(to);
    if (target === source.path) throw new FileSystemError('exists', to);
    if (source.kind === 'directory' && isWithin(target, source.path))
      throw new FileSystemError('into-itself', to);
    return target;
  }

  /** Readies a free path for something new, which takes its parent's group as in HDFS. */
  #prepare(path: string): Pick<Attributes, 'owner' | 'group' | 'modified'> {
    checkNames(path);
    this.#checkSafeMode(path);
    if (this.stat(path)) throw new FileSystemError('exists', path);
    const parent = this.#ensureDirectory(parentOf(path));
    this.#check(parent, 'WRITE');
    return { owner: this.user, group: parent.group, modified: this.clock() };
  }

  #ensureDirectory(path: string): FileStatus {
    const existing = this.stat(path);
    if (existing?.kind === 'file') throw new FileSystemError('not-a-directory', path);
    if (existing) return existing;
    this.#volume(path).makeDirectory(path, { ...this.#prepare(path), mode: 0o755, replication: 0 });
    return this.require(path);
  }

  async #putFile(path: string, content: Content, { overwrite }: WriteOptions = {}): Promise<FileStatus> {
    const replaced = overwrite ? this.stat(path) : undefined;
    if (replaced?.kind === 'directory') throw new FileSystemError('is-a-directory', path);
    if (replaced) {
      this.#checkSafeMode(path);
      this.#check(replaced, 'WRITE');
    }
    const { owner, group, mode, replication } = replaced ?? {
      ...this.#prepare(path),
      mode: 0o644,
      replication: 1,
    };
    await this.#volume(path).putFile(path, content, {
      owner,
      group,
      mode,
      replication,
      modified: this.clock(),
    });
    return this.require(path);
  }

  async #copy(source: FileStatus, target: string, options?: WriteOptions): Promise<FileStatus> {
    if (source.kind === 'file') return this.#putFile(target, await this.#share(source.path), options);
    if (!options?.overwrite && this.stat(target)) throw new FileSystemError('exists', target);
    const directory = this.#ensureDirectory(target);
    for (const child of this.list(source.path))
      await this.#copy(child, joinPath(target, child.name), options);
    return directory;
  }
}
