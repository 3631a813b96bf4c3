import type { Hdfs } from '../../hdfs/hdfs.ts';
import type { FileStatus } from '../../hdfs/volume.ts';
import type { StatementContext } from '../context.ts';

const BYTES_AT_ONCE = 1 << 20;

async function haveSameBytes(
  a: FileStatus,
  b: FileStatus,
  hdfs: Hdfs,
  checkpoint: () => Promise<void>,
): Promise<boolean> {
  if (a.contentId === b.contentId) return true;
  const [first, second] = [hdfs.open(a.path), hdfs.open(b.path)];
  for (let start = 0; start < a.size; start += BYTES_AT_ONCE) {
    await checkpoint();
    const end = Math.min(a.size, start + BYTES_AT_ONCE);
    const [left, right] = [await first.read(start, end), await second.read(start, end)];
    if (left.some((byte, at) => byte !== right[at])) return false;
  }
  return true;
}

/** Whether one of `others` holds the very bytes of a file that has some. */
export async function hasTwin(
  file: FileStatus,
  others: readonly FileStatus[],
  { hdfs, checkpoint }: StatementContext,
): Promise<boolean> {
  if (file.size === 0) return false;
  for (const other of others)
    if (other.size === file.size && (await haveSameBytes(file, other, hdfs, checkpoint))) return true;
  return false;
}
