import type { Batch } from '../../columns/batch.ts';
import { withSchemaFile } from '../../formats/avro/declared-schema.ts';
import type { FileLayout, FileWriter, Format, PartQueue } from '../../formats/format.ts';
import { writingLayout } from '../../formats/layout.ts';
import { loadFormat } from '../../formats/registry.ts';
import { type Content, ContentWriter } from '../../hdfs/content.ts';
import type { Properties, Storage } from '../../metastore/model.ts';
import type { Staging } from '../../storage/staging.ts';
import { isPrimitive } from '../../types/type.ts';
import type { ScanContext } from '../scan/context.ts';
import { EncodingQueue } from './encoding-queue.ts';

/** How the files of one folder are written. */
export interface Encoding {
  readonly format: Format;
  readonly layout: FileLayout;
  /** Present if workers can help. */
  readonly queue?: PartQueue;
}

export async function encodingOf(
  storage: Omit<Storage, 'location'>,
  tableProperties: Properties,
  { setting, hdfs, workers }: Pick<ScanContext, 'setting' | 'hdfs' | 'workers'>,
): Promise<Encoding> {
  const format = await loadFormat(storage);
  const layout = await withSchemaFile(writingLayout(storage, tableProperties, setting), hdfs);
  // Complex values are objects, and cloning them for a worker costs more than encoding them.
  const isFlat = layout.columns.every(({ type }) => isPrimitive(type));
  if (!workers || !format.partEncoder || !isFlat) return { format, layout };
  const { serde, inputFormat } = storage;
  const queue = new EncodingQueue({ storage: { serde, inputFormat }, layout }, workers);
  return { format, layout, queue: workers.holdings().own(queue) };
}

/** A file that has bytes but no name yet, so that a statement can still read the files that it will replace. */
export class StagedFile {
  rowCount = 0;
  readonly #bytes: ContentWriter;
  readonly #encoding: Encoding;
  /** Set only while the file is open, since a writer may hold large buffers. */
  #writer?: FileWriter;
  #content?: Content;

  constructor(encoding: Encoding, staging: Staging) {
    this.#bytes = new ContentWriter(staging);
    this.#encoding = encoding;
  }

  write(batch: Batch): Promise<void> {
    this.rowCount += batch.length;
    return this.#open().write(batch);
  }

  /** Lets go of the rows and bytes that wait in memory. */
  async flush(): Promise<void> {
    await this.#writer?.flush?.();
    await this.#bytes.flush();
  }

  /** Finishes the file. Calling it again gives the same content. */
  async close(): Promise<Content> {
    if (this.#content) return this.#content;
    await this.#open().close();
    this.#writer = undefined;
    return (this.#content = await this.#bytes.finish());
  }

  #open(): FileWriter {
    const { format, layout, queue } = this.#encoding;
    return (this.#writer ??= format.createWriter(layout, (bytes) => this.#bytes.write(bytes), queue));
  }
}
