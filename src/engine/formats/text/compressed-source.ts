import { joinBytes } from '../../types/bytes.ts';
import { executionError } from '../../types/error.ts';
import { Unreadable } from '../binary/damage.ts';
import type { Stream, StreamFactory } from '../codecs/codec.ts';
import type { FileSource } from '../format.ts';
import { type LineSource, lineTooLong, MAX_LINE_BYTES, type Stretch } from './line-source.ts';
import { previousLineStart } from './lines.ts';

/** Small, since text may unpack to a thousand times its size. */
const SPLIT_BYTES = 32 << 10;

/** One pass through a compressed file. */
class Inflation {
  split = 0;
  readonly #file: FileSource;
  readonly #stream: Stream;

  /** The text that has come out and is not handed on yet. */
  #pieces: Uint8Array[] = [];
  #offset = 0;
  /** How much of the file the stream has been given. */
  #consumed = 0;

  constructor(file: FileSource, unpacker: StreamFactory) {
    this.#file = file;
    this.#stream = unpacker((bytes) => this.#pieces.push(bytes));
  }

  async next(): Promise<Stretch> {
    const { size, path } = this.#file;
    const due = Math.min(size, ++this.split * SPLIT_BYTES);
    const isLast = due === size;
    // A file is examined by its first split, which a codec of large blocks would leave empty.
    const lacksHead = (): boolean => this.split === 1 && this.#pieces.every(({ length }) => length === 0);
    while (this.#consumed < (lacksHead() ? size : due)) {
      const end = Math.min(size, this.#consumed + SPLIT_BYTES);
      this.#inflate(await this.#file.read(this.#consumed, end), end === size);
      this.#consumed = end;
    }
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
        explanation:
          error instanceof Unreadable
            ? undefined
            : 'The file is damaged or cut short, or it is not compressed as its name says.',
      });
    }
  }
}

/** A compressed file can be read only from its start, so going back starts again. */
export class CompressedSource implements LineSource {
  readonly splitCount: number;
  readonly #start: () => Inflation;
  #idle: Inflation | undefined;

  constructor(file: FileSource, unpacker: StreamFactory) {
    this.splitCount = Math.ceil(file.size / SPLIT_BYTES);
    this.#start = () => new Inflation(file, unpacker);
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
