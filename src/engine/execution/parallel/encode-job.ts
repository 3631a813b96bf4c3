// A worker's side of writing. The engine's is in `write/encoding-queue.ts`.
import type { FileLayout } from '../../formats/format.ts';
import { loadFormat } from '../../formats/registry.ts';
import type { StorageClasses } from '../../formats/storage-formats.ts';
import type { JobOpener } from './protocol.ts';

export interface EncodingSetup {
  readonly storage: Pick<StorageClasses, 'serde' | 'inputFormat'>;
  readonly layout: FileLayout;
}

export const openEncodeJob: JobOpener<EncodingSetup, undefined> = async ({ data }, { checkpoint }) => {
  const encode = (await loadFormat(data.storage)).partEncoder!(data.layout);
  return async ({ batches }) => {
    await checkpoint();
    const { bytes, about } = encode(batches[0]!);
    return { data: about, bytes: [bytes] };
  };
};
