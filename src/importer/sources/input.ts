import type { ByteProgress } from '../../connection/files.ts';
import { StoppableTask } from '../../connection/results/stoppable-task.ts';
import type { Watch } from '../../connection/watch.ts';
import { COMPRESSION_SIGNATURE_BYTES, compressionOfContent, Unreadable } from '../../engine/file-formats.ts';
import type { Host } from '../../engine/running.ts';
import { refusal } from '../refusal.ts';

/** A file, for the length of one call. */
export interface Input {
  readonly name: string;
  readonly blob: Blob;
  readonly watch?: Watch<ByteProgress>;
  /** Now and then tells the progress and lets a Stop in. Rejects once one has come. */
  readonly checkpoint: (progress?: ByteProgress) => Promise<void>;
}

const READ_BYTES = 2 << 20;
/** Bytes are handed on in pieces so small that what is made of them dies young. */
export const PIECE_BYTES = 64 << 10;

export function inputOf(name: string, blob: Blob, host: Host, watch?: Watch<ByteProgress>): Input {
  const work = new StoppableTask(host, {
    signal: watch?.signal,
    onProgress: ({ done, total }) => total && watch?.onProgress?.({ done, total }),
  });
  const checkpoint = (progress?: ByteProgress): Promise<void> => {
    work.progress = progress ?? { done: 0 };
    return work.checkpoint();
  };
  return { name, blob, watch, checkpoint };
}

export async function bytesOf(blob: Blob, start: number, end: number): Promise<Uint8Array> {
  return new Uint8Array(await blob.slice(start, end).arrayBuffer());
}

function* cut(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES)
    yield bytes.subarray(start, start + PIECE_BYTES);
}

async function* storedPieces({ blob, checkpoint }: Input): AsyncGenerator<Uint8Array> {
  let next = bytesOf(blob, 0, READ_BYTES);
  for (let done = 0; done < blob.size; done += READ_BYTES) {
    const bytes = await next;
    next = bytesOf(blob, done + READ_BYTES, done + 2 * READ_BYTES);
    // A reader that stops early never awaits it.
    next.catch(() => {});
    for (const piece of cut(bytes)) {
      await checkpoint({ done, total: blob.size });
      yield piece;
    }
  }
}

/** The content of a plain or compressed file. */
export async function* bytePieces(input: Input): AsyncGenerator<Uint8Array> {
  const compression = compressionOfContent(
    await bytesOf(input.blob, 0, COMPRESSION_SIGNATURE_BYTES),
    input.name,
  );
  if (!compression) return yield* storedPieces(input);
  const unpacked: Uint8Array[] = [];
  const stream = (await compression.unpacker())((bytes) => unpacked.push(bytes));
  async function* unpack(bytes: Uint8Array, isLast: boolean): AsyncGenerator<Uint8Array> {
    try {
      stream.push(bytes, isLast);
    } catch (error) {
      if (error instanceof Unreadable) throw refusal(error.message);
      throw refusal(`the ${compression!.name} file is damaged or cut short (${(error as Error).message})`);
    }
    for (const piece of unpacked.splice(0).flatMap((each) => [...cut(each)])) {
      await input.checkpoint();
      yield piece;
    }
  }
  for await (const bytes of storedPieces(input)) yield* unpack(bytes, false);
  yield* unpack(new Uint8Array(0), true);
}
