// A worker's side of decoding. The engine's is in `scan/shared-decoding.ts`.
import { Batch } from '../../columns/batch.ts';
import { inSharedMemory } from '../../columns/shared-memory.ts';
import type { Finding } from '../../formats/finding.ts';
import type { FileLayout, FileReader } from '../../formats/format.ts';
import { loadFormat } from '../../formats/registry.ts';
import type { StorageClasses } from '../../formats/storage-formats.ts';
import type { Parcel } from './parcel.ts';
import type { JobOpener } from './protocol.ts';

/** A split to decode. Its parcel has the split's bytes if the format can fetch them apart from decoding. */
export interface SplitOrder {
  /** Tells the files of one scan apart. */
  readonly file: number;
  readonly path: string;
  readonly size: number;
  readonly storage: Pick<StorageClasses, 'serde' | 'inputFormat'>;
  readonly layout: FileLayout;
  readonly split: number;
  readonly columns: readonly number[];
  /** Whether the cache will keep the vectors in shared memory. */
  readonly isShared: boolean;
}

/** A format whose code is to be loaded at once. */
export type DecodingSetup = SplitOrder['storage'] | undefined;

export interface BytesQuestion {
  readonly file: number;
  readonly start: number;
  readonly end: number;
}

export const openDecodeJob: JobOpener<DecodingSetup, SplitOrder> = async ({ data }, { ask, checkpoint }) => {
  if (data) await loadFormat(data);
  // Splits come in their order, so only the latest file is kept open.
  let current: { readonly file: number; readonly reader: Promise<FileReader> } | undefined;
  async function open({ file, path, size, storage, layout }: SplitOrder): Promise<FileReader> {
    const read = (start: number, end: number): Promise<Uint8Array> =>
      ask({ file, start, end } satisfies BytesQuestion);
    return (await loadFormat(storage)).open({ path, size, read }, layout);
  }
  return async ({ data: order, bytes }): Promise<Parcel<readonly Finding[] | undefined>> => {
    const { file, split, columns, isShared } = order;
    if (current?.file !== file) current = { file, reader: open(order) };
    const reader = await current.reader;
    await checkpoint();
    const { length, vectors, findings } =
      reader.stages?.decode(split, bytes, columns) ?? (await reader.read(split, columns));
    return { data: findings, batches: [new Batch(length, isShared ? vectors.map(inSharedMemory) : vectors)] };
  };
};
