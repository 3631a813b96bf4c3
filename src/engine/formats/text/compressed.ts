import { Gunzip, Gzip, Unzlib, Zlib } from 'fflate';
import { viewOf } from '../../columns/byte-ranges.ts';
import { joinBytes } from '../../types/bytes.ts';
import { crc32 } from '../../types/crc32.ts';
import { executionError } from '../../types/error.ts';
import type { FileSource } from '../format.ts';
import { type LineSource, lineTooLong, MAX_LINE_BYTES, type Stretch } from './line-source.ts';
import { previousLineStart } from './lines.ts';

/** Deflate gains at most a thousandfold, which bounds what one split can grow to. */
const SPLIT_BYTES = 128 << 10;

interface Stream {
  push(bytes: Uint8Array, final?: boolean): void;
}

type StreamFactory = (onData: (bytes: Uint8Array) => void) => Stream;

export interface TextCompression {
  readonly extension: string;
  readonly codecs: readonly string[];

  readonly inflate: StreamFactory;
  readonly deflate: StreamFactory;
}

/** fflate checks no sum, and would hand on damaged text. That of the last member ends the file, before its size. */
function checkedGunzip(onData: (bytes: Uint8Array) => void): Stream {
  let sum = 0;
  let trailer: Uint8Array = new Uint8Array();
  const stream = new Gunzip((bytes) => {
    sum = crc32(bytes, sum);
    onData(bytes);
  });
  stream.onmember = () => (sum = 0);
  return {
    push(bytes, final) {
      stream.push(bytes, final);
      trailer = joinBytes([trailer, bytes.subarray(-8)]).subarray(-8);
      if (final && (trailer.length < 8 || viewOf(trailer).getUint32(0, true) !== sum))
        throw new Error('wrong checksum');
    },
  };
}

const COMPRESSIONS: readonly TextCompression[] = [
  {
    extension: '.gz',
    codecs: ['GzipCodec'],

    inflate: checkedGunzip,
    deflate: (onData) => new Gzip({ level: 3, mtime: 0 }, onData),
  },
  {
    extension: '.deflate',
    codecs: ['DefaultCodec', 'DeflateCodec'],

    inflate: (onData) => new Unzlib(onData),
    deflate: (onData) => new Zlib({ level: 3 }, onData),
  },
];

/** Hadoop tells a compressed file by its name alone. */
export function compressionOfFile(path: string): TextCompression | undefined {
  if (/\.(bz2|snappy|lz4|lzo|zst)$/.test(path)) {
    throw executionError(`Cannot read ${path}`, {
      explanation: 'Skep reads text that is plain, .gz or .deflate. Unpack the file, or pack it with gzip.',
    });
  }
  return COMPRESSIONS.find(({ extension }) => path.endsWith(extension));
}

export function compressionOfCodec(className: string): TextCompression {
  const compression = COMPRESSIONS.find(({ codecs }) => codecs.includes(className.split('.').at(-1)!));
  if (compression) return compression;
  throw executionError(`Compression codec ${className} was not found`, {
    explanation: 'Skep compresses text with GzipCodec or DefaultCodec.',
    fix: {
      kind: 'run',
      label: 'Use gzip',
      script: 'SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;',
    },
  });
}

/** One pass through a compressed file. */
class Inflation {
  split = 0;
  readonly #file: FileSource;
  readonly #stream: Stream;

  /** The text that has come out and is not handed on yet. */
  #pieces: Uint8Array[] = [];
  #offset = 0;

  constructor(file: FileSource, compression: TextCompression) {
    this.#file = file;

    this.#stream = compression.inflate((bytes) => this.#pieces.push(bytes));
  }

  async next(): Promise<Stretch> {
    const { size, path } = this.#file;
    const start = this.split++ * SPLIT_BYTES;
    const isLast = start + SPLIT_BYTES >= size;
    this.#inflate(await this.#file.read(start, Math.min(size, start + SPLIT_BYTES)), isLast);
    const text = joinBytes(this.#pieces);
    const end = isLast ? text.length : previousLineStart(text, text.length);
    if (text.length - end > MAX_LINE_BYTES) throw lineTooLong(path);
    this.#pieces = [text.subarray(end)];
    this.#offset += end;
    return { bytes: text.subarray(0, end), offset: this.#offset - end };
  }

  #inflate(bytes: Uint8Array, isLast: boolean): void {
    try {
      this.#stream.push(bytes, isLast);
    } catch (error) {
      throw executionError(`Cannot unpack ${this.#file.path}: ${(error as Error).message}`, {
        explanation: 'The file is damaged or cut short, or it is not compressed as its name says.',
      });
    }
  }
}

/** A compressed file can be read only from its start, so going back starts again. */
export class CompressedSource implements LineSource {
  readonly splitCount: number;
  readonly #start: () => Inflation;
  #idle: Inflation | undefined;

  constructor(file: FileSource, compression: TextCompression) {
    this.splitCount = Math.ceil(file.size / SPLIT_BYTES);
    this.#start = () => new Inflation(file, compression);
  }

  async read(split: number): Promise<Stretch> {
    const inflation = this.#idle && this.#idle.split <= split ? this.#idle : this.#start();
    this.#idle = undefined;
    while (inflation.split < split) await inflation.next();
    const stretch = await inflation.next();
    this.#idle = inflation;
    return stretch;
  }

  release(): void {
    this.#idle = undefined;
  }
}
