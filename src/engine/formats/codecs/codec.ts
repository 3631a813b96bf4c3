import { joinBytes } from '../../types/bytes.ts';
import { Unreadable } from '../binary/damage.ts';

export type Transform = (bytes: Uint8Array) => Uint8Array;

/** `mostBytes` bounds the size of the result. A codec that does not record that size cannot do without it. */
export type Decompress<Result = Uint8Array> = (bytes: Uint8Array, mostBytes?: number) => Result;

/** Compresses blocks that fit in memory: pages, chunks, records. */
export interface Codec<Result = Uint8Array> {
  /** Fetches the codec's library, if it is not one that every format needs. */
  readonly load: () => Promise<Decompress<Result>>;
  /** Absent if Skep can only read it. */
  readonly compress?: Transform;
}

/** Packs or unpacks a whole file, a piece at a time. */
export interface Stream {
  push(bytes: Uint8Array, final?: boolean): void;
}

export type StreamFactory = (onData: (bytes: Uint8Array) => void) => Stream;

/** The most that one block, or one step of a stream, may unpack to. */
export const MAX_UNPACKED_BYTES = 2 ** 29;

/** Runs a stream over one block. */
export function allAtOnce(createStream: StreamFactory): Transform {
  return (bytes) => {
    const pieces: Uint8Array[] = [];
    createStream((piece) => pieces.push(piece)).push(bytes, true);
    return joinBytes(pieces);
  };
}

/** The same stream, which fails where a few bytes would unpack to more than memory holds. */
export function withLimit(createStream: StreamFactory): StreamFactory {
  return (onData) => {
    let unpacked = 0;
    const stream = createStream((bytes) => {
      if ((unpacked += bytes.length) > MAX_UNPACKED_BYTES)
        throw new Unreadable(`a small part of it unpacks to more than ${MAX_UNPACKED_BYTES >> 20} MB`);
      onData(bytes);
    });
    return {
      push(bytes, final) {
        unpacked = 0;
        stream.push(bytes, final);
      },
    };
  };
}
