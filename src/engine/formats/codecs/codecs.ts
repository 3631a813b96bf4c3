import { deflateSync, gzipSync, inflateSync, unzlibSync, zlibSync } from 'fflate';
import { Unreadable } from '../binary/damage.ts';
import { allAtOnce, type Codec, type Decompress, type Transform, withLimit } from './codec.ts';
import { gunzipStream } from './deflate.ts';
import { compressSnappy, decompressSnappy } from './snappy.ts';

/** Higher levels cost several times as much and save little on encoded columns. */
const FAST = { level: 2 } as const;

export const unchanged: Transform = (bytes) => bytes;

export const UNCOMPRESSED = { compress: unchanged, load: async () => unchanged } satisfies Codec;

export const RAW_DEFLATE: Codec = {
  compress: (bytes) => deflateSync(bytes, FAST),
  load: async () => (bytes) => inflateSync(bytes),
};

export const ZLIB: Codec = {
  compress: (bytes) => zlibSync(bytes, FAST),
  load: async () => (bytes) => unzlibSync(bytes),
};

export const GZIP: Codec = {
  compress: (bytes) => gzipSync(bytes, { ...FAST, mtime: 0 }),
  load: async () => allAtOnce(gunzipStream),
};

export const SNAPPY: Codec = { compress: compressSnappy, load: async () => decompressSnappy };

export const ZSTD: Codec = { load: async () => (await import('./zstd.ts')).decompressZstd };

export const BZIP2: Codec = {
  load: async () => allAtOnce(withLimit((await import('./bzip2.ts')).bunzip2Stream)),
};

export const LZ4_BLOCK: Codec = { load: async () => (await import('./lz4.ts')).decompressLz4Block };

export const LZO_BLOCK: Codec = { load: async () => (await import('./lzo.ts')).decompressLzoBlock };

export const BROTLI: Codec = {
  async load() {
    const { decompress } = await import('brotli/decompress');
    return (bytes, mostBytes) => decompress(bytes, mostBytes);
  },
};

export const XZ: Codec<Promise<Uint8Array>> = { load: async () => (await import('./xz.ts')).decompressXz };

/** The codec of that name, among those that a format allows. */
export async function loadDecompressor<Result>(
  codecs: ReadonlyMap<string, Codec<Result>>,
  name: string,
): Promise<Decompress<Result>> {
  const codec = codecs.get(name);
  if (!codec) throw new Unreadable(`it is compressed with ${name}, which Skep does not have`);
  return codec.load().catch((cause: unknown) => {
    throw new Unreadable(`the code for ${name} could not be fetched; try again when online`, { cause });
  });
}

/** The codec to write with. One that we cannot write gives way to `fallback`: files name their own codec. */
export function chooseCompressor(
  codecs: ReadonlyMap<string, Codec<unknown>>,
  wanted: string,
  fallback: string,
): { readonly name: string; readonly compress: Transform } {
  const name = codecs.get(wanted)?.compress ? wanted : fallback;
  return { name, compress: codecs.get(name)!.compress! };
}
