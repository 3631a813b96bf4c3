// The package's entry needs Node's streams, and has the only types. These two files of it run anywhere.

declare module 'unbzip2-stream/lib/bit_iterator.js' {
  export default function bitIterator(nextInput: () => Uint8Array): { readonly bytesRead: number };
}

declare module 'unbzip2-stream/lib/bzip2.js' {
  const bzip2: {
    /** Gives the level, from 1 to 9. */
    header(bits: object): number;
    /** Reads one block. Gives the stream's checksum so far, or null at its end. */
    decompress(
      bits: object,
      onByte: (byte: number) => unknown,
      block: Int32Array,
      blockSize: number,
      checksum: number,
    ): number | null;
  };
  export default bzip2;
}
