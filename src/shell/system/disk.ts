import type { Files } from '../../connection/files.ts';
import { isWithin } from '../../engine/file-system.ts';
import { Collector, type Data } from './streams.ts';

export const DISK_METHODS = [
  'stat',
  'list',
  'download',
  'write',
  'createFolder',
  'move',
  'copy',
  'delete',
  'setPermissions',
] as const;

/** The simulated local disk. Its paths start with `file:///`. */
export type Disk = Pick<Files, (typeof DISK_METHODS)[number]>;

const MAX_PENDING_BYTES = 8 << 20;

interface Pending {
  readonly data: Collector;
  readonly mode: 'replace' | 'append';
}

/** Every write to the disk is a commit, so a loop's many small writes are held until something could see them. */
export class BufferedDisk {
  readonly #disk: () => Disk;
  readonly #pending = new Map<string, Pending>();
  #writes: Promise<unknown> = Promise.resolve();

  constructor(disk: () => Disk) {
    this.#disk = disk;
  }

  isPending(path: string): boolean {
    return this.#pending.has(path);
  }

  async write(path: string, data: Data, mode: Pending['mode']): Promise<void> {
    if (mode === 'replace' || !this.#pending.has(path))
      this.#pending.set(path, { data: new Collector(), mode });
    const pending = this.#pending.get(path)!.data;
    await pending.write(data);
    if (pending.size > MAX_PENDING_BYTES) await this.flushed(path);
  }

  /** The disk, with all that was written at or below this path. Without a path, with everything. */
  async flushed(below?: string): Promise<Disk> {
    const disk = this.#disk();
    const due = [...this.#pending].filter(([path]) => below === undefined || isWithin(path, below));
    for (const [path] of due) this.#pending.delete(path);
    const writes = this.#writes.then(async () => {
      const failures: unknown[] = [];
      for (const [path, pending] of due)
        await commit(disk, path, pending).catch((error) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    });
    this.#writes = writes.catch(() => undefined);
    await writes;
    return disk;
  }
}

async function commit(disk: Disk, path: string, { data, mode }: Pending): Promise<void> {
  const before = await disk.stat(path);
  await disk.write(path, data.blob(), before ? mode : 'replace');
  // Hadoop's overwrite makes a new file. A shell's keeps the old one's permissions.
  if (before && (await disk.stat(path))?.mode !== before.mode)
    await disk.setPermissions([path], { mode: before.mode }, false);
}
