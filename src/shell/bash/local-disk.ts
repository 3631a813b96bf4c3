import type {
  BufferEncoding,
  CommandContext,
  FileContent,
  FsStat,
  IFileSystem,
  MkdirOptions,
  RmOptions,
} from 'just-bash/browser';
import {
  type FileStatus,
  isRoot,
  joinPath,
  LOCAL_ROOT,
  parentOf,
  resolvePath,
} from '../../engine/file-system.ts';
import { decodeUtf8 } from '../../engine/values.ts';
import type { Disk } from '../machine.ts';
import { bytesOfString, byteStringOf } from './byte-strings.ts';
import { MAX_PIPE_BYTES } from './options.ts';

type Encoding = BufferEncoding | { encoding?: BufferEncoding | null };

/** just-bash tells failures apart by Node's words for them. */
const FAILURES = {
  ENOENT: 'no such file or directory',
  EEXIST: 'file already exists',
  EISDIR: 'illegal operation on a directory',
  ENOTDIR: 'not a directory',
  ENOTEMPTY: 'directory not empty',
  EINVAL: 'invalid argument',
  EPERM: 'this disk has no links',
  EFBIG: `a command reads at most ${MAX_PIPE_BYTES >> 20} MB`,
};

function fail(code: keyof typeof FAILURES, path: string): never {
  throw Object.assign(new Error(`${code}: ${FAILURES[code]}, '${path}'`), { code });
}

function isBinary(encoding?: Encoding): boolean {
  return /binary|latin1/.test((typeof encoding === 'string' ? encoding : encoding?.encoding) ?? '');
}

export function blobOf(content: FileContent, encoding?: Encoding): Blob {
  return new Blob([
    typeof content === 'string' && isBinary(encoding) ? bytesOfString(content) : (content as BlobPart),
  ]);
}

function located(path: string): string {
  return resolvePath(`/${path}`, LOCAL_ROOT);
}

/** The simulated local disk, as just-bash wants a file system. */
export class LocalDisk implements IFileSystem {
  readonly #disk: Disk;

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** The file's blocks, not yet read. */
  async open(path: string): Promise<Blob> {
    const { kind, path: file } = await this.#require(path);
    return kind === 'file' ? this.#disk.download(file) : fail('EISDIR', path);
  }

  async readFileBuffer(path: string): Promise<Uint8Array> {
    const file = await this.open(path);
    return file.size > MAX_PIPE_BYTES ? fail('EFBIG', path) : new Uint8Array(await file.arrayBuffer());
  }

  /** Several times faster than just-bash's own way from bytes to a string. */
  readFileBytes(path: string): Promise<CommandContext['stdin']> {
    return this.readFile(path, 'binary') as unknown as Promise<CommandContext['stdin']>;
  }

  async readFile(path: string, encoding?: Encoding): Promise<string> {
    return (isBinary(encoding) ? byteStringOf : decodeUtf8)(await this.readFileBuffer(path));
  }

  writeFile(path: string, content: FileContent, encoding?: Encoding): Promise<void> {
    return this.#disk.write(located(path), blobOf(content, encoding), 'replace');
  }

  appendFile(path: string, content: FileContent, encoding?: Encoding): Promise<void> {
    return this.#disk.write(located(path), blobOf(content, encoding), 'append');
  }

  async exists(path: string): Promise<boolean> {
    return (await this.#disk.stat(located(path))) !== undefined;
  }

  async stat(path: string): Promise<FsStat> {
    const { kind, mode, size, modified, path: identity } = await this.#require(path);
    const isFile = kind === 'file';
    return {
      isFile,
      isDirectory: !isFile,
      isSymbolicLink: false,
      mode,
      size,
      mtime: new Date(modified),
      identity,
    };
  }

  lstat(path: string): Promise<FsStat> {
    return this.stat(path);
  }

  async mkdir(path: string, { recursive }: MkdirOptions = {}): Promise<void> {
    const existing = await this.#disk.stat(located(path));
    if (existing) return recursive && existing.kind === 'directory' ? undefined : fail('EEXIST', path);
    if (!recursive && !(await this.#disk.stat(parentOf(located(path))))) fail('ENOENT', path);
    await this.#disk.createFolder(located(path));
  }

  async readdir(path: string): Promise<string[]> {
    const { kind, path: directory } = await this.#require(path);
    return kind === 'file'
      ? fail('ENOTDIR', path)
      : (await this.#disk.list(directory)).map(({ name }) => name);
  }

  async rm(path: string, { recursive, force }: RmOptions = {}): Promise<void> {
    const status = await this.#disk.stat(located(path));
    if (!status) return force ? undefined : fail('ENOENT', path);
    if (status.kind === 'directory' && !recursive && (await this.readdir(path)).length > 0)
      fail('ENOTEMPTY', path);
    await this.#disk.delete([status.path]);
  }

  /** A directory is merged into one that is there. Files share their blocks. */
  async cp(from: string, to: string, { recursive = false } = {}): Promise<void> {
    const source = await this.#require(from);
    const target = await this.#disk.stat(located(to));
    if (source.kind === 'directory' && !recursive) fail('EISDIR', from);
    if (target && target.kind !== source.kind) fail(target.kind === 'file' ? 'ENOTDIR' : 'EISDIR', to);
    if (target?.kind !== 'directory') {
      await this.#disk.copy([{ from: source.path, to: located(to) }], 'replace');
      return;
    }
    for (const name of await this.readdir(from))
      await this.cp(joinPath(from, name), joinPath(to, name), { recursive });
  }

  async mv(from: string, to: string): Promise<void> {
    const source = await this.#require(from);
    const target = await this.#disk.stat(located(to));
    if (target && target.kind !== source.kind) fail(target.kind === 'file' ? 'ENOTDIR' : 'EISDIR', to);
    if (target?.kind === 'directory' && (await this.readdir(to)).length > 0) fail('ENOTEMPTY', to);
    await this.#disk.move([{ from: source.path, to: located(to) }], 'replace');
  }

  async chmod(path: string, mode: number): Promise<void> {
    await this.#disk.setPermissions([(await this.#require(path)).path], { mode: mode & 0o1777 }, false);
  }

  /** Whatever time is asked for, a file gets the present one. */
  async utimes(path: string): Promise<void> {
    if ((await this.#require(path)).kind === 'file') await this.appendFile(path, '');
  }

  resolvePath(base: string, path: string): string {
    const resolved = located(path.startsWith('/') ? path : `${base}/${path}`);
    return isRoot(resolved) ? '/' : resolved.replace(LOCAL_ROOT, '/');
  }

  async realpath(path: string): Promise<string> {
    await this.#require(path);
    return this.resolvePath('/', path);
  }

  /** It may not wait for the disk, and globs do without it. */
  getAllPaths(): string[] {
    return [];
  }

  async symlink(_: string, path: string): Promise<void> {
    fail('EPERM', path);
  }

  async link(_: string, path: string): Promise<void> {
    fail('EPERM', path);
  }

  async readlink(path: string): Promise<string> {
    return fail('EINVAL', path);
  }

  async #require(path: string): Promise<FileStatus> {
    return (await this.#disk.stat(located(path))) ?? fail('ENOENT', path);
  }
}
