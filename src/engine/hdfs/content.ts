import { bytesOf, joinData } from '../storage/block-data.ts';
import type { Extent, Staging } from '../storage/staging.ts';
import { type BlockData, ConflictError, type Store } from '../storage/store.ts';
import { uniqueId } from '../storage/unique-id.ts';

/** One version of a file's bytes. Copies share it. */
export interface Content {
  readonly id: string;
  readonly size: number;
  readonly extents: readonly Extent[];
}

const WRITER_BLOCK_BYTES = 4 << 20;

/** A Blob is stored in slices, between which progress is told and Stop is heard. */
const BLOB_BLOCK_BYTES = 16 << 20;

/** An empty extent would keep its block alive for nothing. */
export function contentOf(extents: readonly Extent[]): Content {
  const size = extents.reduce((sum, extent) => sum + extent.size, 0);
  return { id: uniqueId(), size, extents: extents.filter((extent) => extent.size > 0) };
}

/** Stages `data` as blocks, and owns it from then on. A Blob is not read. If `onStored` throws, staging stops. */
export async function stageContent(
  staging: Staging,
  data: BlockData,
  onStored?: (bytes: number) => void,
): Promise<Content> {
  const extents: Extent[] = [];
  for (const piece of data instanceof Uint8Array || data.size <= BLOB_BLOCK_BYTES ? [data] : slicesOf(data)) {
    const extent = await staging.add(piece);
    extents.push(extent);
    onStored?.(extent.size);
  }
  return contentOf(extents);
}

function slicesOf(blob: Blob): Blob[] {
  return Array.from({ length: Math.ceil(blob.size / BLOB_BLOCK_BYTES) }, (_, index) =>
    blob.slice(index * BLOB_BLOCK_BYTES, (index + 1) * BLOB_BLOCK_BYTES),
  );
}

/** Turns a stream of bytes into blocks, holding at most one block in memory. */
export class ContentWriter {
  readonly #staging: Staging;
  readonly #extents: Extent[] = [];
  #pieces: Uint8Array[] = [];
  #pieceBytes = 0;

  constructor(staging: Staging) {
    this.#staging = staging;
  }

  /** Owns the bytes from now on. Await each write before the next. */
  async write(bytes: Uint8Array): Promise<void> {
    // A small view of a large buffer is copied, or it would keep the whole buffer alive.
    this.#pieces.push(bytes.length * 2 < bytes.buffer.byteLength ? new Uint8Array(bytes) : bytes);
    this.#pieceBytes += bytes.length;
    if (this.#pieceBytes >= WRITER_BLOCK_BYTES) await this.flush();
  }

  async finish(): Promise<Content> {
    await this.flush();
    return contentOf(this.#extents);
  }

  /** Ends the block, however short it is. */
  async flush(): Promise<void> {
    if (this.#pieceBytes === 0) return;
    const data = joinData(this.#pieces);
    this.#pieces = [];
    this.#pieceBytes = 0;
    this.#extents.push(await this.#staging.add(data));
  }
}

/** A range within one block of bytes is not copied. */
export async function readBytes(
  store: Store,
  content: Content,
  start: number,
  end: number,
): Promise<Uint8Array> {
  return bytesOf(joinData(await piecesOf(store, content, start, end)));
}

/** Blocks that are Blobs are not read. */
export async function readBlob(store: Store, content: Content): Promise<Blob> {
  return new Blob((await piecesOf(store, content, 0, content.size)) as BlobPart[]);
}

function piecesOf(store: Store, { extents }: Content, start: number, end: number): Promise<BlockData[]> {
  const pieces: Promise<BlockData>[] = [];
  let position = 0;
  for (const { block, offset, size } of extents) {
    const from = Math.max(start - position, 0);
    const to = Math.min(end - position, size);
    if (from < to) pieces.push(readPiece(store, block, offset + from, offset + to));
    position += size;
  }
  return Promise.all(pieces);
}

async function readPiece(store: Store, block: string, start: number, end: number): Promise<BlockData> {
  const data = await store.readBlock(block);
  // A block is deleted with its last file, so a later commit must have deleted the file being read.
  if (!data) throw new ConflictError();
  return data instanceof Uint8Array ? data.subarray(start, end) : data.slice(start, end);
}
