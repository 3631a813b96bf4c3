import { HiveError } from '../../engine/errors.ts';
import type { FileWriter } from '../../engine/file-formats.ts';
import type { RowConsumer } from '../../engine/running.ts';
import { type ExportFormat, loadExporter } from '../../exporter/formats.ts';
import type { Exported } from '../results.ts';
import { piecesOf, type StoppableTask } from './stoppable-task.ts';

const PART_BYTES = 8 << 20;

/** Gathers a file as Blobs, which a browser keeps outside the page's memory, and on disk once they are large. */
class BlobFile {
  readonly #parts: Blob[] = [];
  #pending: Uint8Array[] = [];
  #pendingBytes = 0;

  readonly write = async (bytes: Uint8Array): Promise<void> => {
    this.#pending.push(bytes);
    this.#pendingBytes += bytes.length;
    if (this.#pendingBytes >= PART_BYTES) await this.#endPart();
  };

  async finish(): Promise<Blob> {
    await this.#endPart();
    return new Blob(this.#parts);
  }

  async #endPart(): Promise<void> {
    const part = new Blob(this.#pending as BlobPart[]);
    this.#parts.push(part);
    this.#pending = [];
    this.#pendingBytes = 0;
    // Only reading a Blob waits until the browser has taken it, and tells if it could not.
    await part
      .slice(-1)
      .arrayBuffer()
      .catch(() => {
        throw new HiveError('The browser has no room for so large a file', {
          explanation: 'Free some disk space, or export to Parquet, which is the smallest.',
        });
      });
  }
}

/** Writes the rows that `feed` hands to its consumer. */
export async function exportRows(
  feed: (consumer: RowConsumer) => Promise<void>,
  format: ExportFormat,
  task: StoppableTask,
): Promise<Exported> {
  const exporter = await loadExporter(format);
  const file = new BlobFile();
  const notes = new Set<string>();
  let writer: FileWriter | undefined;
  let rowCount = 0;
  await feed({
    async start(fields) {
      writer = await exporter(fields, { sink: file.write, note: (message) => notes.add(message) });
    },
    async write(batch) {
      for (const piece of piecesOf(batch)) {
        await task.checkpoint();
        await writer!.write(piece);
        rowCount += piece.length;
        task.progress = { ...task.progress, done: rowCount };
      }
    },
  }).catch((error: unknown) => {
    writer?.abandon?.();
    throw error;
  });
  await writer!.close();
  const data = await file.finish();
  await task.checkpoint();
  return { data, rowCount, notes: [...notes] };
}
