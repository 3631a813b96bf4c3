import { HiveError } from '../../engine/errors.ts';
import type { FileStatus } from '../../engine/file-system.ts';
import { hashBytes } from './shuffle.ts';
import { blockLengths, blockTotals, DATANODE, treeOf } from './blocks.ts';
import { type HadoopCommand, printLines } from './invocation.ts';

const OPTIONS = ['-files', '-blocks', '-locations', '-racks'];
const FIRST_BLOCK_ID = 2 ** 30 + 1;

/** A block keeps its number for as long as its file keeps its bytes. */
function blockName({ contentId }: FileStatus, index: number): string {
  return `BP-1-127.0.0.1-1:blk_${FIRST_BLOCK_ID + (hashBytes(contentId, 1) >>> 8) + index}_1001`;
}

function describeEntry(entry: FileStatus, options: readonly string[]): string[] {
  const { kind, path, size, replication } = entry;
  if (kind === 'directory') return [`${path} <dir>`];
  const lengths = blockLengths(entry);
  const shortages = lengths.map(
    (_, at) =>
      ` Under replicated ${blockName(entry, at)}. Target Replicas is ${replication} but found 1 live replica(s), 0 decommissioned replica(s), 0 decommissioning replica(s).`,
  );
  const health = replication > 1 && size > 0 ? shortages.join('\n') : ' OK';
  const head = `${path} ${size} bytes, replicated: replication=${replication}, ${lengths.length} block(s): ${health}`;
  if (!options.includes('-blocks')) return [head];
  const place = options.includes('-racks')
    ? `  [/default-rack/${DATANODE}]`
    : options.includes('-locations')
      ? `  [DatanodeInfoWithStorage[${DATANODE},DS-1,DISK]]`
      : '';
  return [
    head,
    ...lengths.map((length, at) => `${at}. ${blockName(entry, at)} len=${length} Live_repl=1${place}`),
    '',
  ];
}

function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  return `${part} (${Number.isInteger(share) ? share.toFixed(1) : Number(share.toPrecision(7))} %)`;
}

export const fsck: HadoopCommand = async (args, call) => {
  const { files, maintenance } = call.connection;
  const options = args.filter((word) => word.startsWith('-'));
  const [path = '/', another] = args.filter((word) => !word.startsWith('-'));
  const unknown = options.find((option) => !OPTIONS.includes(option));
  if (unknown ?? another) {
    throw new HiveError(unknown ? `Skep has no fsck ${unknown}` : 'fsck takes one path', {
      explanation: 'Usage: hdfs fsck <path> [-files [-blocks [-locations | -racks]]]',
    });
  }
  const report = await maintenance.check(path);
  const isHealthy = report.problems.length === 0;
  const status = isHealthy ? 'HEALTHY' : 'CORRUPT';
  // A damaged namespace could be walked for ever.
  const entries = isHealthy ? await treeOf((await files.stat(path))!, files) : [];
  const { blocks, bytes, underReplicated, missingReplicas } = blockTotals(entries);
  const average = blocks > 0 ? ` (avg. block size ${Math.floor(bytes / blocks)} B)` : '';
  const blockLines = [
    ` Total blocks (validated):\t${blocks}${average}`,
    ` Minimally replicated blocks:\t${percent(blocks, blocks)}`,
    ` Over-replicated blocks:\t${percent(0, blocks)}`,
    ` Under-replicated blocks:\t${percent(underReplicated, blocks)}`,
    ` Mis-replicated blocks:\t\t${percent(0, blocks)}`,
    ' Default replication factor:\t1',
    ` Average block replication:\t${blocks > 0 ? '1.0' : '0.0'}`,
    ' Missing blocks:\t\t0',
    ' Corrupt blocks:\t\t0',
    ` Missing replicas:\t\t${percent(missingReplicas, blocks + missingReplicas)}`,
  ];
  await printLines(call, [
    `FSCK started by ${call.user} (auth:SIMPLE) from /127.0.0.1 for path ${path}`,
    ...(options.includes('-files') ? entries.flatMap((entry) => describeEntry(entry, options)) : []),
    ...report.problems,
    '',
    `Status: ${status}`,
    ' Number of data-nodes:\t1',
    ' Number of racks:\t\t1',
    ` Total dirs:\t\t\t${report.directories}`,
    ' Total symlinks:\t\t0',
    ` Tables in the metastore:\t${report.tables}`,
    '',
    'Replicated Blocks:',
    ` Total size:\t${report.bytes} B`,
    ` Total files:\t${report.files}`,
    ...(isHealthy ? blockLines : []),
    '',
    `The filesystem under path '${path}' is ${status}`,
  ]);
  return isHealthy ? 0 : 1;
};
