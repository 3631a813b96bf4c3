import type { Hdfs } from '../../hdfs/hdfs.ts';
import { isHiddenName, isLocal, LOCAL_ROOT } from '../../hdfs/path.ts';
import { runFix } from '../../types/error.ts';
import { enumerate } from '../../types/wording.ts';
import type { Note } from '../note.ts';
import { dfsCommand } from '../dfs-command.ts';

/** The fix is tried before it is offered, which copies the files of a real disk. */
const MOST_BYTES_COPIED = 256 << 20;

/** For a table whose folder in HDFS is empty, while the same path on the local disk has files. */
export function localFolderNote(location: string, hdfs: Hdfs): Note | undefined {
  if (isLocal(location) || (hdfs.stat(location) && hdfs.list(location).length > 0)) return undefined;
  const twin = hdfs.resolveLocal(location);
  const entries = hdfs.stat(twin) ? hdfs.list(twin).filter(({ name }) => !isHiddenName(name)) : [];
  if (entries.length === 0) return undefined;
  const paths = entries.map(({ path }) => path.slice(LOCAL_ROOT.length - 1));
  const command =
    hdfs.stat(location) &&
    entries.every(({ kind }) => kind === 'file') &&
    entries.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES_COPIED &&
    dfsCommand('-put', [...paths, location]);
  return {
    cause: 'location-is-local',
    message: `LOCATION names a folder in HDFS, and ${location} is empty there. It is the local disk that has ${enumerate(paths)}. Copy the files with hdfs dfs -put.`,
    fix: command ? runFix(command, 'Copy the files to HDFS') : undefined,
  };
}
