import type { BlockData } from './store.ts';

export function sizeOf(data: BlockData): number {
  return data instanceof Uint8Array ? data.length : data.size;
}

/** One piece is returned as it is, and Blobs are not read. */
export function joinData(pieces: readonly BlockData[]): BlockData {
  if (pieces.length === 1) return pieces[0]!;
  if (!pieces.every((piece) => piece instanceof Uint8Array)) return new Blob(pieces as BlobPart[]);
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

export async function bytesOf(data: BlockData): Promise<Uint8Array> {
  return data instanceof Uint8Array ? data : new Uint8Array(await data.arrayBuffer());
}
