import { BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import {
  copyPath,
  type FileStatus,
  type Hdfs,
  joinPath,
  nameOf,
  relativePath,
} from '../../../engine/file-system.ts';
import type { ByteProgress } from '../../files.ts';
import type { Watch } from '../../watch.ts';
import type { FileAccess } from '../file-access.ts';
import { ProgressMeter } from '../progress-meter.ts';
import { metered } from './metered.ts';

type Member = [name: string, status: FileStatus];

export function zip(
  access: FileAccess,
  paths: readonly string[],
  watch?: Watch<ByteProgress>,
): Promise<Blob> {
  return access.transact(async (hdfs) => {
    const members = withDistinctNames(paths.map((path) => hdfs.require(path))).flatMap((top) =>
      membersOf(hdfs, top),
    );
    const meter = new ProgressMeter(
      members.reduce((sum, [, { size }]) => sum + size, 0),
      watch,
    );
    const writer = new ZipWriter(new BlobWriter('application/zip'), { useWebWorkers: false });
    for (const [name, { kind, path, size, modified }] of members) {
      const readable = kind === 'file' ? metered(await hdfs.open(path).blob(), meter) : undefined;
      const source = readable && { readable, size };
      await writer.add(name, source, { directory: !source, lastModDate: new Date(modified) });
    }
    return writer.close();
  });
}

/** A search finds files of one name in several folders. On Windows and macOS, letter case keeps none apart. */
function withDistinctNames(entries: readonly FileStatus[]): Member[] {
  const taken = new Set(entries.map(({ name }) => name.toLowerCase()));
  const lastCopies = new Map<string, number>();
  return entries.map((status) => {
    const key = status.name.toLowerCase();
    let copy = lastCopies.get(key);
    let { name } = status;
    if (copy !== undefined) {
      while (taken.has(name.toLowerCase())) name = nameOf(copyPath(status.path, ++copy));
      taken.add(name.toLowerCase());
    }
    lastCopies.set(key, copy ?? 0);
    return [name, status];
  });
}

/** A root has no name, so what it holds lies at the top of the zip. */
function membersOf(hdfs: Hdfs, [name, top]: Member): Member[] {
  const below = top.kind === 'file' ? [] : [...hdfs.walk(top.path)];
  const inside = below.map((status): Member => {
    const relative = relativePath(status.path, top.path);
    return [name === '' ? relative : joinPath(name, relative), status];
  });
  return name === '' ? inside : [[name, top], ...inside];
}
