import type { Maintenance } from '../connection/maintenance.ts';
import { HiveError } from '../engine/errors.ts';
import type { Console } from './console.ts';

/** `hdfs fsck [PATH]`. Gives the exit code. */
export async function runFsck(
  args: readonly string[],
  maintenance: Maintenance,
  console: Console,
): Promise<number> {
  const option = args.find((word) => word.startsWith('-'));
  if (option !== undefined || args.length > 1) {
    throw new HiveError(option === undefined ? 'fsck takes one path' : `Skep has no fsck ${option}`, {
      explanation: 'Usage: hdfs fsck <path>. For the files and their sizes, use hdfs dfs -ls -R.',
    });
  }
  const [path = '/'] = args;
  const { directories, files, bytes, tables, problems } = await maintenance.check(path);
  const status = problems.length === 0 ? 'HEALTHY' : 'CORRUPT';
  const lines = [
    ...problems,
    `Status: ${status}`,
    ` Total size:\t${bytes} B`,
    ` Total dirs:\t${directories}`,
    ` Total files:\t${files}`,
    ` Tables in the metastore:\t${tables}`,
    '',
    `The filesystem under path '${path}' is ${status}`,
  ];
  await console.print(`${lines.join('\n')}\n`);
  return problems.length === 0 ? 0 : 1;
}
