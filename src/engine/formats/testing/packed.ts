import { encodeUtf8, joinBytes } from '../../types/bytes.ts';
import { encodeHeader } from '../avro/container.ts';
import { ByteWriter } from '../binary/byte-writer.ts';

export const TEXT = `n,word\n${'1,bee\n'.repeat(9)}`;
const hex = (digits) => new Uint8Array(Buffer.from(digits, 'hex'));

/** TEXT as the `bzip2`, `zstd` and `xz` commands pack it. */
export const BZIP2 = hex(
  '425a6839314159265359503bab2c00001cd9800010000420001601908020003100301150f4469290885c4290f521d42665fc5dc914e1424140eeacb0',
);
export const ZSTD = hex('28b52ffd0458950000606e2c776f72640a312c6265650100262a4916f0714b');
export const XZ_STREAM = hex(
  'fd377a585a000004e6d6b4460200210116000000742fe5a3e0003c00135d00370b0ae7342b3cd6ee7554bd35997552ec0000000060ea2875106e6bc800012f3d57c1f26a1fb6f37d010000000004595a',
);

/** 13 literals; 43 bytes from 6 back; 5 literals. */
export const LZ4_BLOCK = joinBytes([
  hex('df'),
  encodeUtf8(TEXT.slice(0, 13)),
  hex('06001850'),
  encodeUtf8(TEXT.slice(-5)),
]);
/** 13 literals; 48 bytes from 6 back; the end. */
export const LZO = joinBytes([hex('1e'), encodeUtf8(TEXT.slice(0, 13)), hex('200f1400110000')]);
export const hadoopFrame = (block) =>
  new ByteWriter().int32(TEXT.length).int32(block.length).bytes(block).written;

/** An Avro file of one value, whose bytes are TEXT. */
export function xzAvro() {
  const sync = new Uint8Array(16);
  const schema = JSON.stringify({ type: 'fixed', name: 'text', size: TEXT.length });
  const header = encodeHeader(
    [
      ['avro.schema', schema],
      ['avro.codec', 'xz'],
    ],
    sync,
  );
  return new ByteWriter().bytes(header).zigzag(1).zigzag(XZ_STREAM.length).bytes(XZ_STREAM).bytes(sync)
    .written;
}
