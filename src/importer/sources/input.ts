import type { Watch } from '../../connection/connection.ts';
import type { ByteProgress } from '../../connection/files.ts';
import { ProgressMeter } from '../../connection/local/progress-meter.ts';
import { COMPRESSION_SIGNATURE_BYTES, compressionOfContent } from '../../engine/file-formats.ts';
import { refusal } from '../refusal.ts';
import { EncodingError } from './encoding.ts';

/** A file, for the length of one call. */
export interface Input {
  readonly name: string;
  readonly blob: Blob;
  readonly watch?: Watch<ByteProgress>;
}

const READ_BYTES = 2 << 20;
/** Text is handed on in pieces so small that what is made of them dies young. */
const PIECE_BYTES = 64 << 10;
/** Small, since text may unpack to a thousand times its size. */
const PACKED_STEP_BYTES = 64 << 10;

export async function bytesOf(blob: Blob, start: number, end: number): Promise<Uint8Array> {
  return new Uint8Array(await blob.slice(start, end).arrayBuffer());
}

function* cut(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

async function* storedBytes({ blob, watch }: Input): AsyncGenerator<Uint8Array> {
  const meter = new ProgressMeter(blob.size, watch);
  let next = bytesOf(blob, 0, READ_BYTES);
  for (let end = READ_BYTES; end - READ_BYTES < blob.size; end += READ_BYTES) {
    const bytes = await next;
    next = bytesOf(blob, end, end + READ_BYTES);
    // A reader that stops early never awaits it.
    next.catch(() => {});
    yield bytes;
    meter.advance(bytes.length);
  }
}

async function* unpackedBytes(input: Input): AsyncGenerator<Uint8Array> {
  const compression = compressionOfContent(
    await bytesOf(input.blob, 0, COMPRESSION_SIGNATURE_BYTES),
    input.name,
  );
  if (!compression) return yield* storedBytes(input);
  const pieces: Uint8Array[] = [];
  const stream = (await compression.unpacker())((bytes) => pieces.push(bytes));
  const unpack = (bytes: Uint8Array, isLast: boolean): Uint8Array[] => {
    try {
      stream.push(bytes, isLast);
    } catch (error) {
      throw refusal(`the ${compression.name} file is damaged or cut short (${(error as Error).message})`);
    }
    return pieces.splice(0);
  };
  for await (const bytes of storedBytes(input)) {
    for (const step of cut(bytes, PACKED_STEP_BYTES)) yield* unpack(step, false);
  }
  yield* unpack(new Uint8Array(0), true);
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw refusal(`the encoding ${encoding} is not supported`, 'Save the file as UTF-8.');
  }
}

/** The text of a plain or compressed file, without its byte order mark. */
export async function* textPieces(input: Input, encoding: string): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  let last: Uint8Array = new Uint8Array(0);
  let hasLetters = false;
  const decode = (bytes?: Uint8Array): string => {
    try {
      return bytes ? decoder.decode((last = bytes), { stream: true }) : decoder.decode();
    } catch {
      throw new EncodingError(last, hasLetters);
    }
  };
  for await (const bytes of unpackedBytes(input)) {
    for (const piece of cut(bytes, PIECE_BYTES)) {
      const text = decode(piece);
      hasLetters ||= text.length < piece.length && /[^\0-\x7f]/.test(text);
      yield text;
    }
  }
  yield decode();
}

/** Enough of the text to tell its format and separator by. */
export async function headOf(input: Input, encoding: string): Promise<string> {
  let head = '';
  for await (const piece of textPieces({ ...input, watch: undefined }, encoding)) {
    if ((head += piece).length >= PIECE_BYTES) break;
  }
  return head;
}
