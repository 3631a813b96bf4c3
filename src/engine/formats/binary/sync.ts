import type { FileSource } from '../format.ts';
import { ByteReader, EndOfBytes } from './byte-reader.ts';
import { ensure } from './damage.ts';

/** Avro and Hadoop put a random marker between blocks, so that a reader can start anywhere in a file. */
const SYNC_BYTES = 16;

const SPLIT_BYTES = 2 ** 22;
const WINDOW_BYTES = 2 ** 16;

export function createSync(): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(SYNC_BYTES));
}

export function readSync(reader: ByteReader): Uint8Array {
  return new Uint8Array(reader.take(SYNC_BYTES));
}

export function checkSync(reader: ByteReader, sync: Uint8Array): void {
  ensure(
    reader.take(SYNC_BYTES).every((byte, i) => byte === sync[i]),
    'a sync marker is wrong',
  );
}

/** Parses something of unknown length that starts at `start`, and says where it ends. */
export async function parseAt<T>(
  file: FileSource,
  start: number,
  parse: (reader: ByteReader) => T,
): Promise<T & { end: number }> {
  for (let length = 1024; ; length *= 8) {
    const reader = new ByteReader(await file.read(start, Math.min(file.size, start + length)));
    try {
      return { ...parse(reader), end: start + reader.offset };
    } catch (error) {
      if (!(error instanceof EndOfBytes) || start + length >= file.size) throw error;
    }
  }
}

/** Where the first marker from `from` on ends; the end of the file if there is none. */
async function afterNextSync(file: FileSource, sync: Uint8Array, from: number): Promise<number> {
  for (let start = from; start < file.size; start += WINDOW_BYTES) {
    const window = await file.read(start, Math.min(file.size, start + WINDOW_BYTES + SYNC_BYTES));
    for (let at = window.indexOf(sync[0]!); at >= 0; at = window.indexOf(sync[0]!, at + 1)) {
      if (sync.every((byte, i) => window[at + i] === byte)) return start + at + SYNC_BYTES;
    }
  }
  return file.size;
}

export interface SyncedSplits {
  readonly count: number;
  read(split: number): Promise<ByteReader>;
}

/** Cuts what follows a header into splits of whole blocks. Each but the last ends with a marker. */
export function splitAtSyncs(file: FileSource, header: { sync: Uint8Array; end: number }): SyncedSplits {
  const boundary = async (split: number): Promise<number> =>
    split === 0 ? header.end : afterNextSync(file, header.sync, header.end + split * SPLIT_BYTES);
  return {
    count: Math.ceil((file.size - header.end) / SPLIT_BYTES),
    read: async (split) => new ByteReader(await file.read(await boundary(split), await boundary(split + 1))),
  };
}
