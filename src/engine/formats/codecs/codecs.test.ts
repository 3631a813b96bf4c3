import { brotliCompressSync, gzipSync } from 'node:zlib';
import { compress as lz4Frame } from 'lz4js';
import { describe, expect, test } from 'vitest';
import { freshSession, imported } from '../../../importer/testing/imported.ts';
import { decodeUtf8, encodeUtf8, joinBytes } from '../../types/bytes.ts';
import { CODECS as PARQUET_CODECS } from '../parquet/compression.ts';
import { BZIP2, hadoopFrame, LZ4_BLOCK, LZO, TEXT, XZ_STREAM, ZSTD } from '../testing/packed.ts';
import { BROTLI, GZIP, LZO_BLOCK, XZ } from './codecs.ts';
import { compressionOfContent, compressionOfFile } from './file-compression.ts';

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

test('a table gets the head of a file whose first block is large, and -text unpacks it under any name', async () => {
  const { workspace, session } = await freshSession();
  const streams = joinBytes(new Array(800).fill(BZIP2));
  await workspace.writeFile('/t/a.bz2', streams);
  await workspace.writeFile('/renamed', ZSTD);
  await session.execute(
    "create table t (n int, word string) row format delimited fields terminated by ',' location '/t'",
  );
  const result = await session.execute('select * from t');
  expect(result.rowCount).toBe(8000);
  expect(result.notes.map(({ cause }) => cause)).toContain('header-row');
  expect((await (await session.execute('dfs -text /renamed')).textRows()).join('\n')).toBe(TEXT.trimEnd());
});
