import * as fs from 'node:fs';
import { open, rm, writeFile } from 'node:fs/promises';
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
import type { Extent, Transaction } from '../engine/store.ts';
import { DiskChanges, hiddenSibling } from './disk-changes.ts';
import { hasCode } from './durable-files.ts';
import { refusalOf } from './system-errors.ts';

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
  readonly #changes: DiskChanges;

  constructor(transaction: Transaction) {
    this.#transaction = transaction;
    this.#changes = DiskChanges.of(transaction);
  }

  stat(path: string): FileStatus | undefined {
    const stats = this.#statOf(realPath(path));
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
    const real = realPath(directory);
    const drafted = this.#changes.pendingIn(real).map((path) => basename(path));
    return [...new Set([...guarded(() => fs.readdirSync(real)), ...drafted])]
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
      read: (start, end) => readRange(this.#located(path), start, Math.min(end, size)).catch(rethrow),
      blob: () => fs.openAsBlob(this.#located(path)).catch(rethrow),
    };
  }

  /** Reads to the end, whatever the size says, so that a pipe such as `/dev/stdin` can be loaded. */
  async share(path: string): Promise<Content> {
    const extents: Extent[] = [];
    try {
      for await (const piece of fs.createReadStream(this.#located(path), { highWaterMark: PIECE_BYTES })) {
        const { buffer, byteOffset, length } = piece as Buffer;
        extents.push(await this.#transaction.staging.add(new Uint8Array(buffer, byteOffset, length)));
      }
    } catch (error) {
      rethrow(error);
    }
    return contentOf(extents);
  }

  makeDirectory(path: string): void {
    guarded(() => this.#changes.makeDirectory(realPath(path)));
  }

  async putFile(path: string, content: Content): Promise<void> {
    const target = realPath(path);
    const present = this.#statOf(target);
    await this.#transaction.staging.flush();
    // A device or a pipe, such as /dev/null, is written to and never replaced.
    if (present && !present.isFile())
      return writeFile(target, this.#pieces(content)).catch((error: unknown) => rethrow(error, target));
    await this.#draft(target, this.#pieces(content), present?.mode);
    if (RESULT_FILE.test(basename(target))) await this.markDisposable(path);
  }

  setAttributes(path: string, { mode, modified, owner, group }: Partial<Attributes>): void {
    if (owner !== undefined || group !== undefined)
      throw executionError('Skep does not change who owns a real file');
    const real = this.#located(path);
    guarded(() => {
      const before = fs.statSync(real);
      if (mode !== undefined) {
        fs.chmodSync(real, mode);
        this.#changes.onFailure(() => fs.chmodSync(real, before.mode));
      }
      if (modified !== undefined) {
        fs.utimesSync(real, new Date(), new Date(modified));
        this.#changes.onFailure(() => fs.utimesSync(real, before.atime, before.mtime));
      }
    });
  }

  rename(from: string, to: string): void {
    const [source, target] = [realPath(from), realPath(to)];
    guarded(() => {
      this.#changes.rename(source, target);
      if (fs.existsSync(receiptOf(source))) this.#changes.rename(receiptOf(source), receiptOf(target));
    });
  }

  remove(path: string): void {
    this.checkDisposable(path);
    const real = realPath(path);
    guarded(() => {
      if (this.#statOf(real)!.isDirectory()) this.#changes.removeDirectory(real);
      else for (const doomed of [real, receiptOf(real)]) this.#changes.replaceFile(doomed);
    });
  }

  checkDisposable(path: string): void {
    const stranger = guarded(() => this.#firstStranger(realPath(path)));
    if (stranger !== undefined) throw notOurs(stranger);
  }

  async markDisposable(path: string): Promise<void> {
    const stats = this.#statOf(realPath(path))!;
    if (stats.isFile()) await this.#draft(receiptOf(realPath(path)), fingerprint(stats));
  }

  /** For a file that is there. */
  #located(path: string): string {
    return this.#changes.locate(realPath(path))!;
  }

  #statOf(real: string): fs.Stats | undefined {
    const located = this.#changes.locate(real);
    return located === undefined ? undefined : statOf(located);
  }

  async #draft(target: string, data: AsyncIterable<Uint8Array> | string, mode?: number): Promise<void> {
    const draft = hiddenSibling(target);
    try {
      await writeFile(draft, data, { flag: 'wx', mode });
      this.#changes.replaceFile(target, draft);
    } catch (error) {
      await Promise.allSettled([rm(draft)]);
      rethrow(error, target);
    }
  }

  #firstStranger(real: string): string | undefined {
    const located = this.#changes.locate(real);
    if (located === undefined) return undefined;
    const stats = fs.lstatSync(located);
    if (!stats.isDirectory()) {
      const receipt = this.#changes.locate(receiptOf(real));
      const isOurs =
        receipt && fs.existsSync(receipt) && fs.readFileSync(receipt, 'utf8') === fingerprint(stats);
      return isOurs ? undefined : real;
    }
    for (const name of fs.readdirSync(real)) {
      const stranger = RECEIPT.test(name) ? undefined : this.#firstStranger(join(real, name));
      if (stranger !== undefined) return stranger;
    }
    return undefined;
  }

  async *#pieces(content: Content): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < content.size; start += PIECE_BYTES)
      yield await readBytes(this.#transaction.store, content, start, start + PIECE_BYTES);
  }
}

function notOurs(path: string): HiveError {
  return executionError(`this would delete ${path}, which Skep did not write`, {
    explanation:
      'On the real disk Skep deletes only its own results. Name a new file, or a new or empty directory.',
  });
}

function receiptOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.skep`);
}

/** What a receipt records of a result file. Once the user edits the file it no longer matches, and Skep keeps it. */
function fingerprint({ size, mtimeMs }: fs.Stats): string {
  return JSON.stringify({ version: 1, size, mtimeMs });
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
function rethrow(error: unknown, path?: string): never {
  const refusal = refusalOf(error, path);
  throw refusal ? executionError(refusal) : error;
}
