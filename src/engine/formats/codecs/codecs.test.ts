import { brotliCompressSync, gzipSync } from 'node:zlib';
import { compress as lz4Frame } from 'lz4js';
import { describe, expect, test } from 'vitest';
import { imported } from '../../../importer/testing/imported.ts';
import { decodeUtf8, encodeUtf8, joinBytes } from '../../types/bytes.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { CODECS as PARQUET_CODECS } from '../parquet/compression.ts';
import { BROTLI, GZIP, LZO_BLOCK, XZ } from './codecs.ts';
import { compressionOfContent, compressionOfFile } from './file-compression.ts';

const TEXT = `n,word\n${'1,bee\n'.repeat(9)}`;
const hex = (digits) => new Uint8Array(Buffer.from(digits, 'hex'));

/** TEXT as the `bzip2`, `zstd` and `xz` commands pack it. */
const BZIP2 = hex(
  '425a6839314159265359503bab2c00001cd9800010000420001601908020003100301150f4469290885c4290f521d42665fc5dc914e1424140eeacb0',
);
const ZSTD = hex('28b52ffd0458950000606e2c776f72640a312c6265650100262a4916f0714b');
const XZ_STREAM = hex(
  'fd377a585a000004e6d6b4460200210116000000742fe5a3e0003c00135d00370b0ae7342b3cd6ee7554bd35997552ec0000000060ea2875106e6bc800012f3d57c1f26a1fb6f37d010000000004595a',
);

/** 13 literals; 43 bytes from 6 back; 5 literals. */
const LZ4_BLOCK = joinBytes([
  hex('df'),
  encodeUtf8(TEXT.slice(0, 13)),
  hex('06001850'),
  encodeUtf8(TEXT.slice(-5)),
]);
/** 13 literals; 48 bytes from 6 back; the end. */
const LZO = joinBytes([hex('1e'), encodeUtf8(TEXT.slice(0, 13)), hex('200f1400110000')]);
const hadoopFrame = (block) => new ByteWriter().int32(TEXT.length).int32(block.length).bytes(block).written;

describe.each([
  ['gzip', '.gz', gzipSync(TEXT)],
  ['bzip2', '.bz2', BZIP2],
  ['zstd', '.zst', ZSTD],
  ["the lz4 command's", '.lz4', lz4Frame(encodeUtf8(TEXT))],
  ["Hadoop's LZ4", '.lz4', hadoopFrame(LZ4_BLOCK)],
  ["Hadoop's LZO", '.lzo_deflate', hadoopFrame(LZO)],
])('%s', (_, extension, member) => {
  async function unpack(bytes, step) {
    const pieces = [];
    const stream = (await compressionOfFile(`/a${extension}`).unpacker())((piece) => pieces.push(piece));
    for (let at = 0; at < bytes.length; at += step)
      stream.push(bytes.subarray(at, at + step), at + step >= bytes.length);
    return decodeUtf8(joinBytes(pieces));
  }

  test.each([1, 7, 10_000])('reads several members, %i bytes at a time', async (step) => {
    expect(await unpack(joinBytes([member, member, member]), step)).toBe(TEXT.repeat(3));
  });

  test('refuses a file that is cut anywhere', async () => {
    for (let end = 1; end < member.length; end++)
      await expect(unpack(member.subarray(0, end), 16)).rejects.toThrow();
  });

  test('is unpacked by Upload Table', async () => {
    const { columns, rows } = await imported(member, { path: `/a.csv${extension}` });
    expect([columns, rows.length]).toEqual([['n int', 'word string'], 9]);
  });
});

test('a magic number counts for more than a name', () => {
  expect(compressionOfContent(ZSTD, 'a.gz').name).toBe('zstd');
  expect(compressionOfContent(encodeUtf8('BZh9,text'), 'a.bz2')).toBeUndefined();
});

test("gzip checks each member's checksum", async () => {
  const bytes = joinBytes([gzipSync(TEXT, { level: 0 }), gzipSync(TEXT)]);
  const decompress = await GZIP.load();
  expect(decodeUtf8(decompress(bytes))).toBe(TEXT + TEXT);
  bytes[20] ^= 1;
  expect(() => decompress(bytes)).toThrow('wrong checksum');
});

test.each([
  ['Brotli', BROTLI, brotliCompressSync(TEXT)],
  ['xz', XZ, XZ_STREAM],
  ['LZO', LZO_BLOCK, LZO],
  ["Parquet's LZ4 from Java", PARQUET_CODECS.get('LZ4'), hadoopFrame(LZ4_BLOCK)],
  ["Parquet's LZ4 from C++", PARQUET_CODECS.get('LZ4'), LZ4_BLOCK],
])('reads a block of %s', async (_, codec, block) => {
  expect(decodeUtf8(await (await codec.load())(block, TEXT.length))).toBe(TEXT);
});

test('Brotli gives no more than the block holds, as ORC needs', async () => {
  expect(decodeUtf8((await BROTLI.load())(brotliCompressSync(TEXT), 2 ** 18))).toBe(TEXT);
});
