import xz from 'xz-decompress';

export async function decompressXz(bytes: Uint8Array): Promise<Uint8Array> {
  const unpacked = new xz.XzReadableStream(new Blob([bytes as BlobPart]).stream());
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
