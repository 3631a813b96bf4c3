import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { FileSystemError } from '../hdfs/errors.ts';
import type { OpenFile } from '../hdfs/volume.ts';
import { crc32c } from '../types/crc32.ts';
import { BLOCK_SIZE } from './figures.ts';
import { type DfsCommand, DfsFailure, UsageError } from './invocation.ts';

const BYTES_PER_CRC = 512;
const PIECE_BYTES = 1 << 20;
const MD5_BYTES = 16;

/** The MD5 of the checksums of a block's chunks. */
async function blockDigest(file: OpenFile, start: number): Promise<Uint8Array> {
  const digest = md5.create();
  const end = Math.min(start + BLOCK_SIZE, file.size);
  for (let offset = start; offset < end; offset += PIECE_BYTES) {
    const piece = await file.read(offset, Math.min(offset + PIECE_BYTES, end));
    const sums = new DataView(new ArrayBuffer(4 * Math.ceil(piece.length / BYTES_PER_CRC)));
    for (let at = 0; at < piece.length; at += BYTES_PER_CRC)
      sums.setUint32((4 * at) / BYTES_PER_CRC, crc32c(piece.subarray(at, at + BYTES_PER_CRC)));
    digest.update(new Uint8Array(sums.buffer));
  }
  return digest.digest();
}

/** The name of the algorithm, and its parameters and digest in hexadecimal. */
async function describeChecksum(file: OpenFile): Promise<string> {
  const blocks = Math.ceil(file.size / BLOCK_SIZE);
  // Hadoop digests the whole buffer that holds the blocks' digests. It starts at 32 bytes, and doubles.
  const digests = new Uint8Array(MD5_BYTES * 2 ** Math.ceil(Math.log2(Math.max(blocks, 2))));
  for (let block = 0; block < blocks; block++)
    digests.set(await blockDigest(file, block * BLOCK_SIZE), block * MD5_BYTES);
  const [chunk, kind] = blocks > 0 ? [BYTES_PER_CRC, 'CRC32C'] : [0, 'CRC32'];
  const perBlock = blocks > 1 ? BLOCK_SIZE / BYTES_PER_CRC : 0;
  const header = chunk.toString(16).padStart(8, '0') + perBlock.toString(16).padStart(16, '0');
  return `MD5-of-${perBlock}MD5-of-${chunk}${kind}\t${header}${bytesToHex(md5(digests))}`;
}

const checksum: DfsCommand = {
  names: ['checksum'],
  usage: '<src> ...',
  description: "Prints each file's checksum. Equal files have equal ones.",
  operands: [1],
  run: (call) =>
    call.forEachItem(call.operands, async ({ kind, path, shown }) => {
      if (kind === 'directory') throw new FileSystemError('is-a-directory', shown);
      call.print(`${shown}\t${await describeChecksum(call.hdfs.open(path))}`);
    }),
};

const truncate: DfsCommand = {
  names: ['truncate'],
  usage: '[-w] <length> <path> ...',
  description: 'Cuts files down to a number of bytes.',
  operands: [2],
  run(call) {
    const [text, ...paths] = call.operands;
    if (!/^\d+$/.test(text!)) throw new UsageError(`For input string: "${text}"`);
    const length = Number(text);
    return call.forEachItem(paths, async ({ kind, path, shown, size }) => {
      if (kind === 'directory') throw new FileSystemError('is-a-directory', shown);
      if (length > size)
        throw new DfsFailure(
          `Cannot truncate to a larger file size. Current size: ${size}, truncate size: ${length}.`,
        );
      const kept = (await call.hdfs.open(path).blob()).slice(0, length);
      await call.hdfs.writeFile(path, kept, { overwrite: true });
      call.print(`Truncated ${shown} to length: ${length}`);
    });
  },
};

export const CONTENT_COMMANDS = [checksum, truncate];
