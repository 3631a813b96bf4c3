import { joinBytes } from '../../engine/values.ts';
import { BrokenPipe, fail } from './failure.ts';
import { bytesOf, textOf } from './text.ts';

/** The most that a command may hold at once, as `sort` and `$(...)` must. */
export const MAX_HELD_BYTES = 500 << 20;

const FILE_PIECE_BYTES = 1 << 18;
const PIPE_BYTES = 1 << 16;

/** A Blob is read only if its bytes are needed, so files can be copied by sharing their blocks. */
export type Data = string | Uint8Array | Blob;

export interface Output {
  readonly isTerminal?: boolean;
  /** Resolves when there is room for more. Bytes must not be changed afterwards. */
  write(data: Data): Promise<void>;
}

export function checkHeld(size: number): void {
  if (size > MAX_HELD_BYTES) fail(`a command holds at most ${MAX_HELD_BYTES >> 20} MB at once`);
}

export function blobOf(parts: readonly Data[]): Blob {
  return new Blob(parts.map((part) => (typeof part === 'string' ? bytesOf(part) : part) as BlobPart));
}

type Piece = Uint8Array | Blob;

/** Bytes to be read once. Commands that share an input carry on where the last one stopped. */
export class Input {
  readonly isTerminal: boolean;
  /** It is a whole file, and no pipe. */
  isFile = false;
  /** Set as `lines` gives a last line that has no line break. */
  endsWithinLine = false;
  readonly #pull: () => Promise<Piece | undefined>;
  readonly #checkpoint?: () => Promise<void> | undefined;
  /** What was put back, the next piece last. */
  readonly #ahead: Piece[] = [];

  constructor(
    pull: () => Promise<Piece | undefined>,
    {
      isTerminal = false,
      checkpoint,
    }: { isTerminal?: boolean; checkpoint?: () => Promise<void> | undefined } = {},
  ) {
    this.#pull = pull;
    this.#checkpoint = checkpoint;
    this.isTerminal = isTerminal;
  }

  static of(data: Data, checkpoint?: () => Promise<void> | undefined): Input {
    const pieces = [typeof data === 'string' ? bytesOf(data) : data];
    return new Input(async () => pieces.pop(), { checkpoint });
  }

  /** The next bytes, or nothing at the end. */
  async read(): Promise<Uint8Array | undefined> {
    for (;;) {
      await this.#checkpoint?.();
      let piece = this.#ahead.pop() ?? (await this.#pull());
      if (piece instanceof Blob) {
        if (piece.size > FILE_PIECE_BYTES) this.#ahead.push(piece.slice(FILE_PIECE_BYTES));
        piece = new Uint8Array(await piece.slice(0, FILE_PIECE_BYTES).arrayBuffer());
      }
      if (piece === undefined || piece.length > 0) return piece;
    }
  }

  unread(bytes: Uint8Array): void {
    if (bytes.length > 0) this.#ahead.push(bytes);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    for (let bytes = await this.read(); bytes; bytes = await this.read()) yield bytes;
  }

  /** Up to and with the first such byte, or the last one that has arrived. Empty at the end. */
  async readThrough(byte: number, which: 'indexOf' | 'lastIndexOf' = 'indexOf'): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    let size = 0;
    for (let bytes = await this.read(); bytes; bytes = await this.read()) {
      const end = bytes[which](byte) + 1;
      parts.push(end ? bytes.subarray(0, end) : bytes);
      checkHeld((size += bytes.length));
      if (end === 0) continue;
      this.unread(bytes.subarray(end));
      break;
    }
    return joinBytes(parts);
  }

  /** The lines, without their ends, as many at a time as have arrived. */
  async *lines(end = '\n'): AsyncGenerator<string[]> {
    this.endsWithinLine = false;
    while (!this.endsWithinLine) {
      const bytes = await this.readThrough(end.charCodeAt(0), 'lastIndexOf');
      if (bytes.length === 0) return;
      const lines = textOf(bytes).split(end);
      if (lines.at(-1) === '') lines.pop();
      else this.endsWithinLine = true;
      yield lines;
    }
  }

  async allLines(end?: string): Promise<string[]> {
    const all: string[] = [];
    let size = 0;
    for await (const lines of this.lines(end)) {
      for (const line of lines) size += all.push(line) && line.length + 1;
      checkHeld(size);
    }
    return all;
  }

  async copyTo(output: Output): Promise<void> {
    for (let piece; (piece = this.#ahead.pop() ?? (await this.#pull())); ) await output.write(piece);
  }

  /** All the rest. What comes from files is not read. */
  async blob(): Promise<Blob> {
    const all = new Collector();
    await this.copyTo(all);
    return all.blob();
  }

  async bytes(): Promise<Uint8Array> {
    const all = new Collector();
    await this.copyTo(all);
    return all.bytes();
  }

  async text(): Promise<string> {
    return textOf(await this.bytes());
  }
}

/** Keeps what is written to it. */
export class Collector implements Output {
  readonly #parts: Data[] = [];
  /** Roughly, the bytes that are held in memory. */
  size = 0;

  async write(data: Data): Promise<void> {
    const last = this.#parts.length - 1;
    if (typeof data === 'string' && typeof this.#parts[last] === 'string') this.#parts[last] += data;
    else this.#parts.push(data);
    if (!(data instanceof Blob)) checkHeld((this.size += data.length));
  }

  blob(): Blob {
    return blobOf(this.#parts);
  }

  async bytes(): Promise<Uint8Array> {
    const parts: Uint8Array[] = [];
    let size = 0;
    for (const part of this.#parts) {
      checkHeld((size += part instanceof Blob ? part.size : part.length));
      if (part instanceof Blob) parts.push(new Uint8Array(await part.arrayBuffer()));
      else parts.push(typeof part === 'string' ? bytesOf(part) : part);
    }
    return joinBytes(parts);
  }

  async text(): Promise<string> {
    return textOf(await this.bytes());
  }
}

/** A real writer is done with a short output before a reader such as `head` leaves. This gives it that time. */
const GRACE_MILLISECONDS = 500;

/** The writer waits while the reader is behind. */
export class Pipe implements Output {
  readonly input: Input;
  #queue: Piece[] = [];
  #size = 0;
  #hasEnded = false;
  #abandonedAt?: number;
  #waiting: (() => void)[] = [];

  /** Once the signal is aborted, the reader is not told that it has had everything. */
  constructor(signal: AbortSignal) {
    this.input = new Input(async () => {
      while (this.#queue.length === 0 && !this.#hasEnded) await this.#change();
      signal.throwIfAborted();
      const count = this.#queue.findIndex((piece) => piece instanceof Blob);
      const pieces = this.#queue.splice(0, count < 0 ? Infinity : Math.max(count, 1));
      this.#size = 0;
      this.#wake();
      return pieces.length > 1 ? joinBytes(pieces as Uint8Array[]) : pieces[0];
    });
  }

  async write(data: Data): Promise<void> {
    const piece = typeof data === 'string' ? bytesOf(data) : data;
    this.#size += piece instanceof Blob ? piece.size : piece.length;
    if (this.#abandonedAt !== undefined) {
      if (this.#size > PIPE_BYTES || Date.now() > this.#abandonedAt + GRACE_MILLISECONDS)
        throw new BrokenPipe();
      return;
    }
    this.#queue.push(piece);
    this.#wake();
    while (this.#size > PIPE_BYTES && this.#abandonedAt === undefined) await this.#change();
  }

  /** The writer is done. */
  end(): void {
    this.#hasEnded = true;
    this.#wake();
  }

  /** The reader is done. */
  abandon(): void {
    this.#abandonedAt = Date.now();
    this.#queue = [];
    this.#wake();
  }

  #change(): Promise<void> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
