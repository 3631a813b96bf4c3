import * as fs from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { executionError, type HiveError } from '../engine/errors.ts';
import {
  type Attributes,
  type Content,
  contentOf,
  type FileStatus,
  joinPath,
  LOCAL_ROOT,
  nameOf,
  type OpenFile,
  readBytes,
  type Volume,
} from '../engine/file-system.ts';
import { type Extent, type Transaction, uniqueId } from '../engine/store.ts';
import { hasCode } from './durable-files.ts';

const PIECE_BYTES = 4 << 20;

/** The names that statements give their files. */
const RESULT_FILE = /^\d{6}_0/;
const RECEIPT = /^\..+\.skep$/;

/** A path of this machine, as it follows `file://`. */
export function enginePath(path: string): string {
  return process.platform === 'win32' ? `/${path.replaceAll('\\', '/')}` : path;
}

function realPath(path: string): string {
  const absolute = path.slice(LOCAL_ROOT.length - 1);
  return process.platform === 'win32' ? absolute.replace(/^\/(\w:)\/?/, '$1/') : absolute;
}

/**
 * This machine's disk, as LOCAL. It has no trash and no undo, so Skep deletes only the result files that it
 * wrote itself. It knows them by a hidden receipt beside each, where Hadoop would leave a checksum.
 */
export class RealDisk implements Volume {
  readonly #transaction: Transaction;

  constructor(transaction: Transaction) {
    this.#transaction = transaction;
  }

  stat(path: string): FileStatus | undefined {
    const stats = statOf(realPath(path));
    if (!stats) return undefined;
    const isFile = !stats.isDirectory();
    return {
      path,
      name: nameOf(path),
      kind: isFile ? 'file' : 'directory',
      size: isFile ? stats.size : 0,
      contentId: isFile ? [path, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join(':') : '',
      owner: String(stats.uid),
      group: String(stats.gid),
      mode: stats.mode & 0o1777,
      modified: Math.floor(stats.mtimeMs),
      replication: isFile ? 1 : 0,
    };
  }

  list(directory: string): FileStatus[] {
    return guarded(() => fs.readdirSync(realPath(directory)))
      .filter((name) => !RECEIPT.test(name))
      .sort()
      .flatMap((name) => this.stat(joinPath(directory, name)) ?? []);
  }

  open(path: string): OpenFile {
    const { size, contentId } = this.stat(path)!;
    return {
      path,
      size,
      contentId,
      read: (start, end) => readRange(realPath(path), start, Math.min(end, size)).catch(rethrow),
      blob: () => fs.openAsBlob(realPath(path)).catch(rethrow),
    };
  }

  /** Reads to the end, whatever the size says, so that a pipe such as `/dev/stdin` can be loaded. */
  async share(path: string): Promise<Content> {
    const extents: Extent[] = [];
    try {
      for await (const piece of fs.createReadStream(realPath(path), { highWaterMark: PIECE_BYTES })) {
        const { buffer, byteOffset, length } = piece as Buffer;
        extents.push(await this.#transaction.staging.add(new Uint8Array(buffer, byteOffset, length)));
      }
    } catch (error) {
      rethrow(error);
    }
    return contentOf(extents);
  }

  makeDirectory(path: string): void {
    guarded(() => fs.mkdirSync(realPath(path)));
  }

  async putFile(path: string, content: Content): Promise<void> {
    const target = realPath(path);
    const draft = join(dirname(target), `.${uniqueId()}.skep`);
    await this.#transaction.staging.flush();
    try {
      await writeFile(draft, this.#pieces(content), { flag: 'wx', mode: statOf(target)?.mode });
      if (RESULT_FILE.test(basename(target)))
        await writeFile(receiptOf(target), fingerprint(fs.statSync(draft)));
      await rename(draft, target);
    } catch (error) {
      await rm(draft, { force: true });
      rethrow(error);
    }
  }

  setAttributes(path: string, { mode, modified, owner, group }: Partial<Attributes>): void {
    if (owner !== undefined || group !== undefined)
      throw executionError('Skep does not change who owns a real file');
    if (mode !== undefined) guarded(() => fs.chmodSync(realPath(path), mode));
    if (modified !== undefined) guarded(() => fs.utimesSync(realPath(path), new Date(), new Date(modified)));
  }

  rename(from: string, to: string): void {
    const [source, target] = [realPath(from), realPath(to)];
    guarded(() => {
      fs.renameSync(source, target);
      if (fs.existsSync(receiptOf(source))) fs.renameSync(receiptOf(source), receiptOf(target));
    });
  }

  remove(path: string): void {
    this.checkDisposable(path);
    for (const doomed of [realPath(path), receiptOf(realPath(path))])
      guarded(() => fs.rmSync(doomed, { recursive: true, force: true }));
  }

  checkDisposable(path: string): void {
    const stranger = guarded(() => firstStranger(realPath(path)));
    if (stranger !== undefined) throw notOurs(stranger);
  }

  async *#pieces(content: Content): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < content.size; start += PIECE_BYTES)
      yield await readBytes(this.#transaction.store, content, start, start + PIECE_BYTES);
  }
}

function notOurs(path: string): HiveError {
  return executionError(`this would delete ${path}, which Skep did not write`, {
    explanation: 'On the real disk Skep deletes only its own results. Name a new or empty directory.',
  });
}

function receiptOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.skep`);
}

/** A result that the user has edited is the user's. */
function fingerprint({ size, mtimeMs }: fs.Stats): string {
  return JSON.stringify({ version: 1, size, mtimeMs });
}

function firstStranger(path: string): string | undefined {
  const stats = fs.lstatSync(path);
  if (!stats.isDirectory()) {
    const receipt = receiptOf(path);
    return fs.existsSync(receipt) && fs.readFileSync(receipt, 'utf8') === fingerprint(stats)
      ? undefined
      : path;
  }
  for (const name of fs.readdirSync(path)) {
    const stranger = RECEIPT.test(name) ? undefined : firstStranger(join(path, name));
    if (stranger !== undefined) return stranger;
  }
  return undefined;
}

function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path);
  } catch (error) {
    return hasCode(error, 'ENOENT', 'ENOTDIR') ? undefined : rethrow(error);
  }
}

async function readRange(path: string, start: number, end: number): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const bytes = new Uint8Array(Math.max(end - start, 0));
    const { bytesRead } = await file.read(bytes, 0, bytes.length, start);
    return bytes.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    return rethrow(error);
  }
}

/** What the system refuses is no fault of Skep's, and is told in the system's words. */
function rethrow(error: unknown): never {
  throw error instanceof Error && 'syscall' in error ? executionError(error.message) : error;
}
