import type { Codec } from '../codecs/codec.ts';
import { BROTLI, GZIP, LZ4_BLOCK, LZO_BLOCK, SNAPPY, UNCOMPRESSED, ZSTD } from '../codecs/codecs.ts';
import { inHadoopFrames } from '../codecs/hadoop-frames.ts';

/** Under the name LZ4, Java's writer put blocks in Hadoop's frames, and C++'s wrote them bare. Nothing says which. */
const FRAMED_OR_BARE_LZ4: Codec = {
  async load() {
    const [framed, bare] = await Promise.all([inHadoopFrames(LZ4_BLOCK).load(), LZ4_BLOCK.load()]);
    return (bytes, size) => {
      try {
        const page = framed(bytes, size);
        if (page.length === size) return page;
      } catch {
        // A bare block does not parse as frames.
      }
      return bare(bytes, size);
    };
  },
};

export const CODECS: ReadonlyMap<string, Codec> = new Map([
  ['UNCOMPRESSED', UNCOMPRESSED],
  ['SNAPPY', SNAPPY],
  ['GZIP', GZIP],
  ['LZO', inHadoopFrames(LZO_BLOCK)],
  ['BROTLI', BROTLI],
  ['LZ4', FRAMED_OR_BARE_LZ4],
  ['ZSTD', ZSTD],
  ['LZ4_RAW', LZ4_BLOCK],
]);
