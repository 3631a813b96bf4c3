import { type Content, stageContent } from '../../engine/file-system.ts';
import { SHARED_BLOCK_BYTES, type Staging } from '../../engine/store.ts';
import type { ByteProgress, Upload } from '../files.ts';
import type { Watch } from '../watch.ts';
import { ProgressMeter } from './progress-meter.ts';

/**
 * Small files are read this many at a time. One read for each would be slow, and Chromium's time to join Blobs grows
 * faster than their number.
 */
const FILES_PER_READ = 100;

/** The small files as bytes. Large ones stay Blobs, which the store takes without reading them here. */
async function readSmall(uploads: readonly Upload[]): Promise<(Blob | Uint8Array | undefined)[]> {
  const isSmall = (data?: Blob): data is Blob => data !== undefined && data.size <= SHARED_BLOCK_BYTES;
  const all = uploads.map(({ data }) => data);
  const bytes = new Uint8Array(await new Blob(all.filter(isSmall)).arrayBuffer());
  let offset = 0;
  return all.map((data: Blob | undefined) =>
    isSmall(data) ? bytes.subarray(offset, (offset += data.size)) : data,
  );
}

/** Stores the files' bytes, and gives their contents in order. A folder has none. */
export async function stageUploads(
  staging: Staging,
  uploads: readonly Upload[],
  watch?: Watch<ByteProgress>,
): Promise<(Content | undefined)[]> {
  const meter = new ProgressMeter(
    uploads.reduce((sum, { data }) => sum + (data?.size ?? 0), 0),
    watch,
  );
  const contents: (Content | undefined)[] = [];
  for (let start = 0; start < uploads.length; start += FILES_PER_READ) {
    for (const data of await readSmall(uploads.slice(start, start + FILES_PER_READ)))
      contents.push(data && (await stageContent(staging, data, meter.advance)));
  }
  return contents;
}
