import { type BlockData, bytesOf, SHARED_BLOCK_BYTES, sizeOf } from '../engine/store.ts';
import { isDomError } from './storage-errors.ts';

type Blocks = readonly (readonly [id: string, data: BlockData])[];

/**
 * Chooses the form in which IndexedDB gets a block. Small blocks are read whole, so they are bytes. Large ones
 * are read by ranges, so they are Blobs, unless the browser refuses those, as a private window of Safari does.
 */
export class BlockForm {
  #areBlobsRefused = false;

  /** Calls `put` with the blocks in a form that the browser takes. A `put` that fails must have had no effect. */
  async store(blocks: ReadonlyMap<string, BlockData>, put: (blocks: Blocks) => Promise<void>): Promise<void> {
    const preferred = await convert([...blocks], this.#areBlobsRefused ? asBytes : asBytesOrBlob);
    try {
      await put(preferred);
    } catch (error) {
      if (!isDomError(error, 'UnknownError') || !preferred.some(([, data]) => data instanceof Blob))
        throw error;
      await put(await convert(preferred, asBytes));
      this.#areBlobsRefused = true;
    }
  }
}

function convert(blocks: Blocks, form: (data: BlockData) => Promise<BlockData>): Promise<Blocks> {
  return Promise.all(blocks.map(async ([id, data]) => [id, await form(data)] as const));
}

/** Given a view, IndexedDB would store its whole buffer. */
export async function asBytes(data: BlockData): Promise<Uint8Array> {
  const bytes = await bytesOf(data);
  return bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
}

async function asBytesOrBlob(data: BlockData): Promise<BlockData> {
  if (sizeOf(data) <= SHARED_BLOCK_BYTES) return asBytes(data);
  return data instanceof Blob ? data : new Blob([data as BlobPart]);
}
