import { executionError } from '../../types/error.ts';
import { type StreamFactory, withLimit } from './codec.ts';

/** A way to compress a whole file. */
export interface FileCompression {
  readonly name: string;
  readonly extension: string;
  /** Matches the file's first bytes, as Latin-1. */
  readonly signature?: RegExp;
  /** As Hadoop writes it, it has no magic number. */
  readonly unmarked?: boolean;
  /** Hadoop's classes, without their package. */
  readonly codecs: readonly string[];
  readonly unpacker: () => Promise<StreamFactory>;
  /** Absent if Skep can only read it. */
  readonly packer?: () => Promise<StreamFactory>;
}

/** Enough of a file's start for `compressionOfContent`. */
export const COMPRESSION_SIGNATURE_BYTES = 10;

const COMPRESSIONS: readonly FileCompression[] = [
  {
    name: 'gzip',
    extension: '.gz',
    signature: /^\x1f\x8b/,
    codecs: ['GzipCodec'],
    unpacker: async () => (await import('./deflate.ts')).gunzipStream,
    packer: async () => (await import('./deflate.ts')).gzipStream,
  },
  {
    name: 'zlib',
    extension: '.deflate',
    unmarked: true,
    codecs: ['DefaultCodec', 'DeflateCodec'],
    unpacker: async () => (await import('./deflate.ts')).unzlibStream,
    packer: async () => (await import('./deflate.ts')).zlibStream,
  },
  {
    name: 'Snappy',
    extension: '.snappy',
    unmarked: true,
    codecs: ['SnappyCodec'],
    unpacker: async () => (await import('./snappy.ts')).unsnappyStream,
    packer: async () => (await import('./snappy.ts')).snappyStream,
  },
  {
    name: 'bzip2',
    extension: '.bz2',
    signature: /^BZh[1-9](1AY&SY|\x17rE8P\x90)/,
    codecs: ['BZip2Codec'],
    unpacker: async () => withLimit((await import('./bzip2.ts')).bunzip2Stream),
  },
  {
    name: 'zstd',
    extension: '.zst',
    signature: /^\x28\xb5\x2f\xfd/,
    codecs: ['ZStandardCodec'],
    unpacker: async () => withLimit((await import('./zstd.ts')).unzstdStream),
  },
  {
    name: 'LZ4',
    extension: '.lz4',
    unmarked: true,
    signature: /^\x04\x22\x4d\x18/,
    codecs: ['Lz4Codec'],
    unpacker: async () => (await import('./lz4.ts')).unlz4Stream,
  },
  {
    name: 'LZO',
    extension: '.lzo_deflate',
    unmarked: true,
    codecs: ['LzoCodec'],
    unpacker: async () => (await import('./lzo.ts')).unlzoStream,
  },
];

/** Hadoop tells the compression of a table's file by its name alone. */
export function compressionOfFile(path: string): FileCompression | undefined {
  if (/\.(lzo|xz|br)$/.test(path)) {
    const known = COMPRESSIONS.map(({ extension }) => extension).join(', ');
    throw executionError(`Cannot read ${path}`, {
      explanation: `Skep reads text that is plain, or one of ${known}. Unpack the file, or pack it with gzip.`,
    });
  }
  return COMPRESSIONS.find(({ extension }) => path.endsWith(extension));
}

/** By the magic number at a file's `start`; by its name only for a compression that may have none. */
export function compressionOfContent(start: Uint8Array, name: string): FileCompression | undefined {
  const text = String.fromCharCode(...start.subarray(0, COMPRESSION_SIGNATURE_BYTES));
  return (
    COMPRESSIONS.find(({ signature }) => signature?.test(text)) ??
    COMPRESSIONS.find(({ extension, unmarked }) => unmarked && name.endsWith(extension))
  );
}

/** The compression to write text with. */
export function compressionOfCodec(
  className: string,
): Pick<Required<FileCompression>, 'extension' | 'packer'> {
  const known = COMPRESSIONS.find(({ codecs }) => codecs.includes(className.split('.').at(-1)!));
  if (known?.packer) return { extension: known.extension, packer: known.packer };
  throw executionError(`Compression codec ${className} ${known ? 'can only be read' : 'was not found'}`, {
    explanation: 'Skep compresses text with GzipCodec, DefaultCodec or SnappyCodec.',
    fix: {
      kind: 'run',
      label: 'Use gzip',
      script: 'SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;',
    },
  });
}
