import { randomBytes } from 'node:crypto';
import { watch } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { HiveError } from '../engine/errors.ts';
import {
  BlockCache,
  type BlockData,
  bytesOf,
  type CommitOutcome,
  type CommitRequest,
  DiskFullError,
  type Store,
  type Update,
} from '../engine/store.ts';
import { CommitLog } from './commit-log.ts';
import { hasCode, publish, syncDirectory, unlessMissing, writeDurably } from './durable-files.ts';
import { refusalOf } from './system-errors.ts';
import { TemporaryFiles } from './temporary-files.ts';

const FORMAT_VERSION = 1;
const MANIFEST = 'skep-workspace.json';
const [COMMITS, BLOCKS, DRAFTS] = ['commits', 'blocks', 'drafts'];

/** Deleting is a commit too. On a full disk, this file gives up its room for that. */
const RESERVE = 'reserve';
const RESERVE_BYTES = 1 << 20;

/** A block that no record names, or a draft, is taken for a killed process's once it is this old. */
const ABANDONED_MILLISECONDS = 24 * 60 * 60 * 1000;

/** A workspace in a directory, shared with every other process that opens it. */
export class DiskStore implements Store {
  readonly temporary: TemporaryFiles;
  readonly #root: string;
  readonly #log: CommitLog;
  readonly #staged = new Set<string>();
  readonly #cache = new BlockCache();

  private constructor(root: string) {
    this.#root = root;
    this.temporary = new TemporaryFiles(join(root, DRAFTS));
    this.#log = new CommitLog(join(root, COMMITS), join(root, DRAFTS));
  }

  /** Makes the workspace if the directory is missing or empty. */
  static async open(directory: string): Promise<DiskStore> {
    const store = new DiskStore(resolve(directory));
    await store.#claim().catch((error: unknown) => store.#rethrow(error));
    await store.#log.read();
    // A workspace that cannot be written can still be read.
    await Promise.allSettled([store.#tidy(), store.#keepReserve()]);
    return store;
  }

  async changesSince(since: number): Promise<Update> {
    const { revision, records } = await this.#log.read();
    const complete = revision !== since;
    if (complete) this.#cache.clear();
    return { revision, writes: complete ? [...records.values()] : [], complete };
  }

  async commit(request: CommitRequest): Promise<CommitOutcome> {
    const attempt = (): Promise<CommitOutcome> =>
      this.#commit(request).catch((error: unknown) => this.#rethrow(error));
    try {
      return await attempt();
    } catch (error) {
      const isDeleting = request.released.length > 0 || request.writes.every(({ entry }) => !entry);
      if (!(error instanceof DiskFullError && isDeleting)) throw error;
      await rm(join(this.#root, RESERVE), { force: true });
      return attempt();
    }
  }

  async #commit({ base, writes, adopted, released }: CommitRequest): Promise<CommitOutcome> {
    if ((await this.#log.read()).revision !== base) return 'behind';
    if (!(await this.#renew(adopted))) return 'blocks-lost';
    if (adopted.length > 0) await syncDirectory(join(this.#root, BLOCKS));
    // If the commit fails halfway, it may stand all the same, and then its blocks must not be discarded.
    for (const id of adopted) this.#staged.delete(id);
    const keepStaged = (): void => adopted.forEach((id) => this.#staged.add(id));
    const isAppended = await this.#log.append(base, writes).catch(async (error: unknown) => {
      if ((await this.#log.read()).revision === base) keepStaged();
      throw error;
    });
    if (!isAppended) {
      keepStaged();
      return 'behind';
    }
    await Promise.allSettled([this.#remove(released)]);
    return 'committed';
  }

  async stageBlocks(blocks: ReadonlyMap<string, BlockData>): Promise<void> {
    for (const [id, data] of blocks) {
      this.#staged.add(id);
      await writeDurably(this.#blockPath(id), await bytesOf(data)).catch((error: unknown) =>
        this.#rethrow(error),
      );
    }
  }

  discardBlocks(ids: readonly string[]): Promise<void> {
    return this.#remove(ids.filter((id) => this.#staged.delete(id)));
  }

  readBlock(id: string): Promise<BlockData | undefined> {
    return this.#cache.get(id, async () => {
      const bytes = await readFile(this.#blockPath(id)).catch(unlessMissing);
      return bytes && new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    });
  }

  async listBlocks(): Promise<readonly string[]> {
    const named = await this.#namedBlocks();
    return (await readdir(join(this.#root, BLOCKS))).filter((id) => named.has(id));
  }

  watch(listener: () => void): () => void {
    const watcher = watch(join(this.#root, COMMITS), { persistent: false }, listener);
    return () => watcher.close();
  }

  close(): void {
    this.#cache.clear();
  }

  async #claim(): Promise<void> {
    const root = this.#root;
    await mkdir(root, { recursive: true });
    const names = await readdir(root);
    if (!names.includes(MANIFEST)) {
      await this.#refuseOthersFiles(names);
      await mkdir(join(root, DRAFTS), { recursive: true });
      await publish(join(root, MANIFEST), JSON.stringify({ version: FORMAT_VERSION }), join(root, DRAFTS));
    }
    const { version } = JSON.parse(await readFile(join(root, MANIFEST), 'utf8')) as { version: number };
    if (version !== FORMAT_VERSION) {
      throw new HiveError(
        `The workspace in ${root} has format ${version}, and this Skep reads format ${FORMAT_VERSION}`,
        {
          explanation: 'Update Skep. Nothing was changed.',
        },
      );
    }
    const made = await Promise.all(
      [COMMITS, BLOCKS, DRAFTS].map((name) => mkdir(join(root, name), { recursive: true })),
    );
    if (made.some(Boolean)) await syncDirectory(root);
  }

  /** Refuses a directory with files in it, except the drafts of a process that has not yet written the manifest. */
  async #refuseOthersFiles(names: readonly string[]): Promise<void> {
    const drafts = names.includes(DRAFTS) ? await readdir(join(this.#root, DRAFTS)) : [];
    if (names.every((name) => name === DRAFTS) && drafts.every((name) => /^[\da-f-]{36}$/.test(name))) return;
    throw new HiveError(`${this.#root} is not a Skep workspace, and is not empty`, {
      explanation: 'Give --workspace a new or empty directory.',
    });
  }

  /** Random bytes, since a disk that compresses would keep no room for zeros. */
  async #keepReserve(): Promise<void> {
    const path = join(this.#root, RESERVE);
    if (await stat(path).catch(unlessMissing)) return;
    await writeFile(path, randomBytes(RESERVE_BYTES)).catch(() => rm(path));
  }

  #rethrow(error: unknown): never {
    if (hasCode(error, 'ENOSPC', 'EDQUOT')) {
      throw new DiskFullError(
        `The disk that holds ${this.#root} is full, and nothing was changed. skep space shows what the workspace holds, and frees it.`,
      );
    }
    const refusal = refusalOf(error, this.#root);
    throw refusal ? new HiveError(`Cannot write to the workspace ${refusal}`) : error;
  }

  async #tidy(): Promise<void> {
    const named = await this.#namedBlocks();
    for (const folder of [BLOCKS, DRAFTS]) {
      for (const name of await readdir(join(this.#root, folder))) {
        if (named.has(name)) continue;
        const path = join(this.#root, folder, name);
        const status = await stat(path).catch(unlessMissing);
        if (status && Date.now() - status.mtimeMs > ABANDONED_MILLISECONDS) await rm(path, { force: true });
      }
    }
  }

  async #namedBlocks(): Promise<Set<string>> {
    const { records } = await this.#log.read();
    return new Set([...records.values()].flatMap(({ entry }) => entry?.blocks ?? []));
  }

  /** Makes staged blocks young again, so that no other process clears them away now. False if one is gone. */
  async #renew(ids: readonly string[]): Promise<boolean> {
    const now = new Date();
    const renewed = await Promise.all(
      ids.map((id) => utimes(this.#blockPath(id), now, now).then(() => true, unlessMissing)),
    );
    return renewed.every(Boolean);
  }

  async #remove(ids: readonly string[]): Promise<void> {
    if (ids.length > 0) this.#cache.clear();
    await Promise.all(ids.map((id) => rm(this.#blockPath(id), { force: true })));
  }

  /** A workspace may come from somebody else, and no name in it may lead outside. */
  #blockPath(id: string): string {
    if (!/^[\w-]+$/.test(id)) throw new HiveError(`The workspace in ${this.#root} names an invalid block`);
    return join(this.#root, BLOCKS, id);
  }
}
