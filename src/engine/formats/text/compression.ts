import { executionError } from '../../types/error.ts';

export interface Stream {
  push(bytes: Uint8Array, final?: boolean): void;
}

type StreamFactory = (onData: (bytes: Uint8Array) => void) => Stream;

export interface Streams {
  readonly pack: StreamFactory;
  readonly unpack: StreamFactory;
}

export interface TextCompression {
  readonly extension: string;
  /** Hadoop's classes, without their package. */
  readonly codecs: readonly string[];
  readonly load: () => Promise<Streams>;
}

const COMPRESSIONS: readonly TextCompression[] = [
  {
    extension: '.gz',
    codecs: ['GzipCodec'],
    load: async () => (await import('./deflate-streams.ts')).GZIP_STREAMS,
  },
  {
    extension: '.deflate',
    codecs: ['DefaultCodec', 'DeflateCodec'],
    load: async () => (await import('./deflate-streams.ts')).ZLIB_STREAMS,
  },
  {
    extension: '.snappy',
    codecs: ['SnappyCodec'],
    load: async () => (await import('./snappy-streams.ts')).SNAPPY_STREAMS,
  },
];

/** Hadoop tells a compressed file by its name alone. */
export function compressionOfFile(path: string): TextCompression | undefined {
  if (/\.(bz2|lz4|lzo|zst)$/.test(path)) {
    throw executionError(`Cannot read ${path}`, {
      explanation:
        'Skep reads text that is plain, .gz, .deflate or .snappy. Unpack the file, or pack it with gzip.',
    });
  }
  return COMPRESSIONS.find(({ extension }) => path.endsWith(extension));
}

export function compressionOfCodec(className: string): TextCompression {
  const compression = COMPRESSIONS.find(({ codecs }) => codecs.includes(className.split('.').at(-1)!));
  if (compression) return compression;
  throw executionError(`Compression codec ${className} was not found`, {
    explanation: 'Skep compresses text with GzipCodec, DefaultCodec or SnappyCodec.',
    fix: {
      kind: 'run',
      label: 'Use gzip',
      script: 'SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;',
    },
  });
}
