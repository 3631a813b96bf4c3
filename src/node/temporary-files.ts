import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { HiveError } from '../engine/errors.ts';
import { DiskFullError, type TemporaryBlocks } from '../engine/store.ts';
import { hasCode } from './durable-files.ts';
import { refusalOf } from './system-errors.ts';

/** A file takes no more blocks once it is this large, so that its room comes back when those have been read. */
const SEGMENT_BYTES = 64 << 20;

interface Segment {
  readonly file: Promise<FileHandle>;
  size: number;
  liveBlocks: number;
}

/** The file loses its name at once, so the system frees it when the process ends, however that happens. */
async function openUnnamed(directory: string): Promise<FileHandle> {
  const path = join(directory, randomUUID());
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}

/** Temporary blocks on the disk that holds a directory. No other process can see them. */
export class TemporaryFiles implements TemporaryBlocks {
  readonly #directory: string;
  readonly #places = new Map<string, { segment: Segment; offset: number; size: number }>();
  #newest?: Segment;

  constructor(directory: string) {
    this.#directory = directory;
  }

  async write(blocks: ReadonlyMap<string, Uint8Array>): Promise<void> {
    if (!this.#newest?.liveBlocks || this.#newest.size >= SEGMENT_BYTES)
      this.#newest = { file: openUnnamed(this.#directory), size: 0, liveBlocks: 0 };
    const segment = this.#newest;
    const start = segment.size;
    for (const [id, { length }] of blocks) {
      this.#places.set(id, { segment, offset: segment.size, size: length });
      segment.size += length;
      segment.liveBlocks++;
    }
    const size = segment.size - start;
    const { bytesWritten } = await segment.file
      .then((file) => file.writev([...blocks.values()], start))
      .catch((error: unknown) => this.#rethrow(error));
    if (bytesWritten < size) throw this.#diskFull();
  }

  async read(id: string): Promise<Uint8Array | undefined> {
    const place = this.#places.get(id);
    if (!place) return undefined;
    const bytes = new Uint8Array(place.size);
    const { bytesRead } = await (await place.segment.file).read(bytes, 0, place.size, place.offset);
    return bytesRead === place.size ? bytes : undefined;
  }

  async discard(ids: readonly string[]): Promise<void> {
    const emptied = ids.flatMap((id) => {
      const segment = this.#places.get(id)?.segment;
      this.#places.delete(id);
      return segment && --segment.liveBlocks === 0 ? [segment] : [];
    });
    await Promise.allSettled(emptied.map(async ({ file }) => (await file).close()));
  }

  #diskFull(): DiskFullError {
    return new DiskFullError(`The disk that holds ${this.#directory} is full.`);
  }

  #rethrow(error: unknown): never {
    if (hasCode(error, 'ENOSPC', 'EDQUOT')) throw this.#diskFull();
    const refusal = refusalOf(error, this.#directory);
    throw refusal ? new HiveError(`Cannot spill rows to ${refusal}`) : error;
  }
}
