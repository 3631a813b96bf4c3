import type { Hdfs } from '../hdfs/hdfs.ts';
import { splitScript } from '../syntax/script.ts';
import { HiveError } from '../types/error.ts';
import { decodeFile } from '../types/file-text.ts';

/** The statements of the file that SOURCE names, which is on the local disk unless it says `hdfs://`. */
export async function readSourceFile(path: string, hdfs: Hdfs): Promise<string[]> {
  const resolved = hdfs.resolveLocal(path);
  if (hdfs.stat(resolved)?.kind !== 'file') {
    throw new HiveError(`File: ${path} is not a file.`, {
      explanation: 'SOURCE reads from the local disk. For a file in HDFS, start the path with hdfs:///.',
    });
  }
  return splitScript(decodeFile(await hdfs.readFile(resolved), path)).map(({ text }) => text);
}
