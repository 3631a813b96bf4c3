import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { HiveError } from '../engine/errors.ts';
import type { StoredWrite, Write } from '../engine/store.ts';
import { publish, syncDirectory } from './durable-files.ts';

/** Each commit whose number is a multiple of this holds every record, so that those before it can be emptied. */
const CHECKPOINT_INTERVAL = 64;

type Records = Map<string, StoredWrite>;

/**
 * A workspace's records, as files numbered from 1. To commit is to publish the next number, which only one
 * process can do, so there is no lock for a killed process to leave behind. An old commit is emptied but keeps
 * its name, or a process that is far behind could publish that number again.
 */
export class CommitLog {
  readonly #directory: string;
  readonly #drafts: string;
  #state: { readonly revision: number; readonly records: Records } = { revision: 0, records: new Map() };

  constructor(directory: string, drafts: string) {
    this.#directory = directory;
    this.#drafts = drafts;
  }

  /** Every record, as of the latest commit. The next commit changes the map, so read it at once. */
  async read(): Promise<{ readonly revision: number; readonly records: Records }> {
    for (;;) {
      const known = this.#state;
      const revision = this.#latest(known.revision);
      if (revision === known.revision) return known;
      const checkpoint = checkpointOf(revision);
      const isFresh = checkpoint > known.revision;
      const records = new Map(isFresh ? [] : known.records);
      if (await this.#replay(isFresh ? checkpoint : known.revision + 1, revision, records))
        return this.#remember(revision, records);
      if (checkpointOf(this.#latest(revision)) === checkpoint) throw this.#damaged();
    }
  }

  /** False if `base` is not the latest commit. */
  async append(base: number, writes: readonly Write[]): Promise<boolean> {
    const latest = await this.read();
    if (latest.revision !== base) return false;
    const revision = base + 1;
    const stored = writes.map((write) => ({ ...write, revision }));
    const isCheckpoint = revision === checkpointOf(revision);
    const bytes = serialize(isCheckpoint ? [...apply(stored, new Map(latest.records)).values()] : stored);
    if (!(await publish(this.#path(revision), bytes, this.#drafts))) return false;
    await syncDirectory(this.#directory);
    // In place, since a copy would make each commit cost as much as the workspace has records.
    if (this.#state.revision === base) this.#remember(revision, apply(stored, this.#state.records));
    // The commit stands even if no room is won back.
    if (isCheckpoint) await this.#emptyBefore(revision).catch(() => {});
    return true;
  }

  #remember(revision: number, records: Records): { revision: number; records: Records } {
    if (revision > this.#state.revision) this.#state = { revision, records };
    return this.#state;
  }

  /** The numbers have no gaps, so the last is found without listing them all. */
  #latest(from: number): number {
    let latest = from;
    for (let step = 1; step >= 1; ) {
      const exists = existsSync(this.#path(latest + step));
      if (exists) latest += step;
      step = exists ? step * 2 : Math.floor(step / 2);
    }
    return latest;
  }

  /** False if one of the commits has been emptied meanwhile. */
  async #replay(first: number, last: number, records: Map<string, StoredWrite>): Promise<boolean> {
    const numbers = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    for (const bytes of await Promise.all(numbers.map((number) => readFile(this.#path(number))))) {
      if (bytes.length === 0) return false;
      apply(this.#decode(bytes), records);
    }
    return true;
  }

  #decode(bytes: Uint8Array): StoredWrite[] {
    try {
      return deserialize(bytes) as StoredWrite[];
    } catch {
      throw this.#damaged();
    }
  }

  async #emptyBefore(checkpoint: number): Promise<void> {
    for (let number = checkpoint - 1; number > 0 && (await stat(this.#path(number))).size > 0; number--) {
      // Truncating in place could show a reader half a commit.
      const empty = join(this.#drafts, randomUUID());
      await writeFile(empty, '');
      await rename(empty, this.#path(number));
    }
  }

  #path(revision: number): string {
    return join(this.#directory, String(revision));
  }

  #damaged(): HiveError {
    return new HiveError(`A commit in ${this.#directory} cannot be read`, {
      explanation: 'It is damaged, or a newer version of Node wrote it. Nothing was changed.',
    });
  }
}

function checkpointOf(revision: number): number {
  return revision - (revision % CHECKPOINT_INTERVAL);
}

function apply(writes: readonly StoredWrite[], records: Map<string, StoredWrite>): Map<string, StoredWrite> {
  for (const write of writes) {
    if (write.entry) records.set(write.collection + write.key, write);
    else records.delete(write.collection + write.key);
  }
  return records;
}
