import type { ColumnCache } from '../execution/scan/column-cache.ts';
import { LibraryNotLoaded } from '../functions/libraries.ts';
import type { Hdfs } from '../hdfs/hdfs.ts';
import { nameOf } from '../hdfs/path.ts';
import { decodeUtf8 } from '../types/bytes.ts';
import type { SessionState } from './session-state.ts';

type ReadFiles = Map<string, { readonly contentId: string; readonly lines: ReadonlySet<string> }>;

/** The last version that was read of each file, for each workspace. */
const filesRead = new WeakMap<ColumnCache, ReadFiles>();

/** The lines of a file for `in_file`. One that is not read yet has the statement start again once it is. */
export function linesOfFile(
  written: string,
  { hdfs, session, cache }: { hdfs: Hdfs; session: SessionState; cache: ColumnCache },
): ReadonlySet<string> | undefined {
  const added = session.resources.find(
    ({ type, path }) => type === 'file' && nameOf(path) === written.replace(/^\.\//, ''),
  );
  const status = hdfs.stat(hdfs.resolveLocal(added?.path ?? written));
  if (status?.kind !== 'file') return undefined;
  const files: ReadFiles = filesRead.get(cache) ?? new Map();
  filesRead.set(cache, files);
  const { path, contentId } = status;
  if (files.get(path)?.contentId === contentId) return files.get(path)!.lines;
  throw new LibraryNotLoaded(
    hdfs.readFile(path).then((bytes) => {
      const lines = decodeUtf8(bytes).split(/\r\n|[\r\n]/);
      if (lines.at(-1) === '') lines.pop();
      files.set(path, { contentId, lines: new Set(lines) });
    }),
  );
}
