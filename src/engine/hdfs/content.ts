import type { Block, Staging } from '../storage/staging.ts';
import { type BlockData, ConflictError, type Store } from '../storage/store.ts';
import { uniqueId } from '../storage/unique-id.ts';
import { joinBytes } from '../types/bytes.ts';

/** One version of a file's bytes. Copies share it. */
export interface Content {
  readonly id: string;
  readonly size: number;
  readonly blocks: readonly Block[];
}

const WRITER_BLOCK_BYTES = 4 << 20;

/** A Blob is stored in slices, between which progress is told and Stop is heard. */
const BLOB_BLOCK_BYTES = 16 << 20;

export function contentOf(blocks: readonly Block[]): Content {
  return { id: uniqueId(), size: blocks.reduce((sum, { size }) => sum + size, 0), blocks };
}

/** Owns `data` from now on. A Blob is not read. If `onStored` throws, storing stops. */
export async function stageContent(
  staging: Staging,
  data: BlockData,
  onStored?: (bytes: number) => void,
): Promise<Content> {
  const blocks: Block[] = [];
  for (const piece of data instanceof Uint8Array ? [data] : slicesOf(data)) {
    const block = await staging.add(piece);
    blocks.push(block);
    onStored?.(block.size);
  }
  return contentOf(blocks);
}

function slicesOf(blob: Blob): Blob[] {
  return Array.from({ length: Math.ceil(blob.size / BLOB_BLOCK_BYTES) }, (_, index) =>
    blob.slice(index * BLOB_BLOCK_BYTES, (index + 1) * BLOB_BLOCK_BYTES),
  );
}

/** Turns a stream of bytes into blocks, holding at most one block in memory. */
export class ContentWriter {
  readonly #staging: Staging;
  readonly #blocks: Block[] = [];
  #pieces: Uint8Array[] = [];
  #pieceBytes = 0;

  constructor(staging: Staging) {
    this.#staging = staging;
  }

  /** Owns the bytes from now on. Await each write before the next. */
  async write(bytes: Uint8Array): Promise<void> {
    this.#pieces.push(bytes);
    this.#pieceBytes += bytes.length;
    if (this.#pieceBytes >= WRITER_BLOCK_BYTES) await this.#endBlock();
  }

  async finish(): Promise<Content> {
    if (this.#pieceBytes > 0) await this.#endBlock();
    return contentOf(this.#blocks);
  }

  async #endBlock(): Promise<void> {
    const [first] = this.#pieces;
    // A small view of a large buffer is copied, or it would keep the whole buffer alive.
    const wasteful = this.#pieces.length === 1 && first!.length * 2 <= first!.buffer.byteLength;
    const block = wasteful ? new Uint8Array(first!) : joinBytes(this.#pieces);
    this.#pieces = [];
    this.#pieceBytes = 0;
    this.#blocks.push(await this.#staging.add(block));
  }
}

/** A range within one block of bytes is not copied. */
export async function readBytes(
  store: Store,
  content: Content,
  start: number,
  end: number,
): Promise<Uint8Array> {
  const pieces = await piecesOf(store, content, start, end);
  if (pieces.every((piece) => piece instanceof Uint8Array)) {
    return joinBytes(pieces);
  }
  return new Uint8Array(await new Blob(pieces as BlobPart[]).arrayBuffer());
}

/** Blocks that are Blobs are not read. */
export async function readBlob(store: Store, content: Content): Promise<Blob> {
  return new Blob((await piecesOf(store, content, 0, content.size)) as BlobPart[]);
}

function piecesOf(store: Store, { blocks }: Content, start: number, end: number): Promise<BlockData[]> {
  const pieces: Promise<BlockData>[] = [];
  let offset = 0;
  for (const { id, size } of blocks) {
    const from = Math.max(start - offset, 0);
    const to = Math.min(end - offset, size);
    if (from < to) pieces.push(readPiece(store, id, from, to));
    offset += size;
  }
  return Promise.all(pieces);
}

async function readPiece(store: Store, id: string, start: number, end: number): Promise<BlockData> {
  const data = await store.readBlock(id);
  // Blocks go with their last file, so a later commit has deleted the one being read.
  if (!data) throw new ConflictError();
  return data instanceof Uint8Array ? data.subarray(start, end) : data.slice(start, end);
}
