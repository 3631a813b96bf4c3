import { Decompress, decompress } from 'fzstd';
import type { StreamFactory, Transform } from './codec.ts';

export const decompressZstd: Transform = (bytes) => decompress(bytes);

export const unzstdStream: StreamFactory = (onData) => new Decompress(onData);
