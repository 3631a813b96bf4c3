import { type Codec, GZIP, SNAPPY, UNCOMPRESSED, ZSTD } from '../binary/codecs.ts';

export const CODECS: ReadonlyMap<string, Codec> = new Map([
  ['UNCOMPRESSED', UNCOMPRESSED],
  ['SNAPPY', SNAPPY],
  ['GZIP', GZIP],
  ['ZSTD', ZSTD],
]);
