import type { OfferedFile } from '../../labs/folder/folder.ts';
import type { PickedFile } from '../../ui/DropZone.tsx';

export function offeredFile({ path, file }: PickedFile): OfferedFile {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}
