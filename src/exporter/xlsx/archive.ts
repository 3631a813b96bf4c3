import { ERR_UNSUPPORTED_FORMAT, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { HiveError } from '../../engine/errors.ts';
import type { ByteSink } from '../../engine/file-formats.ts';

export interface Member {
  write(bytes: Uint8Array): Promise<void>;
  close(): Promise<void>;
  /** The zip library runs only a few members at once, so one that is left open holds up every later zip. */
  abandon(): void;
}

export function tooLargeForExcel(what: string): HiveError {
  return new HiveError(what, {
    explanation: 'Nothing was written. CSV, JSON and Parquet have no such limit.',
  });
}

/** A zip file that is written as it grows, one member after another. */
export class Archive {
  readonly #zip: ZipWriter<unknown>;

  constructor(sink: ByteSink) {
    // Excel takes a small file in the 64-bit layout for a damaged one.
    this.#zip = new ZipWriter(new WritableStream({ write: sink }), {
      zip64: false,
      useWebWorkers: false,
      extendedTimestamp: false,
    });
  }

  add(path: string): Member {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const writer = writable.getWriter();
    const added = this.#zip.add(path, readable).catch((error: unknown) => {
      const isFull = error instanceof Error && error.message === ERR_UNSUPPORTED_FORMAT;
      throw isFull ? tooLargeForExcel('The workbook or one of its sheets would be larger than 4 GB') : error;
    });
    return {
      // Once the archive has failed, nobody reads what is written.
      async write(bytes) {
        await Promise.race([writer.write(bytes), added]);
      },
      async close() {
        await Promise.all([writer.close(), added]);
      },
      abandon: () => void Promise.allSettled([writer.abort(), added]),
    };
  }

  async close(): Promise<void> {
    await this.#zip.close();
  }
}
