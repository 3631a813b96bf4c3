import type { Files, Upload } from '../../connection/files.ts';
import { type FileStatus, nameOf } from '../../engine/file-system.ts';
import { countOf } from '../../ui/format.ts';
import { notify } from '../../ui/notifications.ts';
import { navigate } from './navigation.ts';
import { runTask } from './tasks.ts';

/** Unpacks an archive beside itself, and tells how it went. */
export function unpack(
  files: Files,
  archive: string | Required<Upload>,
  onUnpacked?: (entry: FileStatus) => void,
): Promise<void> {
  const name = nameOf(typeof archive === 'string' ? archive : archive.path);
  return runTask(`Unzipping ${name}`, async (watch) => {
    const { entry, skipped } = await files.unpack(archive, watch);
    const left =
      skipped.length > 0 ? `, without ${countOf(skipped.length, 'link')} (${skipped[0]}): HDFS has none` : '';
    notify({
      tone: left ? 'note' : 'success',
      title: `Unzipped ${name}`,
      detail: `to ${entry.path}${left}`,
      action: { label: 'Show', perform: () => navigate('files', entry.path) },
    });
    onUnpacked?.(entry);
  });
}
