import { HiveError } from '../../engine/errors.ts';
import { SAFE_MODE_FILE } from '../../engine/file-system.ts';
import { CAPACITY } from '../../engine/hadoop-commands.ts';
import { blockTotals, DATANODE, treeOf } from './blocks.ts';
import { type HadoopCall, type HadoopCommand, printLines } from './invocation.ts';

const USAGE =
  'Usage: hdfs dfsadmin [-report [-live] [-dead]] [-safemode enter | leave | get | wait] [-printTopology]';

/** `1536 (1.50 KB)` */
function sized(bytes: number): string {
  const power = Math.floor(Math.log2(Math.max(bytes, 1)) / 10);
  const scaled = bytes / 1024 ** power;
  return `${bytes} (${Number.isInteger(scaled) ? scaled : scaled.toFixed(2)} ${['', 'K', 'M', 'G', 'T'][power]}B)`;
}

async function isInSafeMode({ connection }: HadoopCall): Promise<boolean> {
  return (await connection.files.stat(SAFE_MODE_FILE)) !== undefined;
}

async function report(options: readonly string[], call: HadoopCall): Promise<string[]> {
  const { files } = call.connection;
  const { bytes, blocks, underReplicated } = blockTotals(await treeOf((await files.stat('/'))!, files));
  const remaining = Math.max(CAPACITY - bytes, 0);
  const share = (part: number): string => `${((100 * part) / CAPACITY).toFixed(2)}%`;
  const liveNodes = [
    'Live datanodes (1):',
    '',
    `Name: ${DATANODE} (localhost)`,
    'Hostname: skep',
    'Decommission Status : Normal',
    `Configured Capacity: ${sized(CAPACITY)}`,
    `DFS Used: ${sized(bytes)}`,
    `Non DFS Used: ${sized(0)}`,
    `DFS Remaining: ${sized(remaining)}`,
    `DFS Used%: ${share(bytes)}`,
    `DFS Remaining%: ${share(remaining)}`,
    `Num of Blocks: ${blocks}`,
    '',
  ];
  return [
    ...((await isInSafeMode(call)) ? ['Safe mode is ON'] : []),
    `Configured Capacity: ${sized(CAPACITY)}`,
    `Present Capacity: ${sized(CAPACITY)}`,
    `DFS Remaining: ${sized(remaining)}`,
    `DFS Used: ${sized(bytes)}`,
    `DFS Used%: ${share(bytes)}`,
    'Replicated Blocks:',
    `\tUnder replicated blocks: ${underReplicated}`,
    '\tBlocks with corrupt replicas: 0',
    '\tMissing blocks: 0',
    '',
    '-------------------------------------------------',
    ...(options.length === 0 || options.includes('-live') ? liveNodes : []),
    ...(options.includes('-dead') ? ['Dead datanodes (0):', ''] : []),
  ];
}

async function safeMode(action: string, call: HadoopCall): Promise<string[]> {
  const { files } = call.connection;
  const wasOn = await isInSafeMode(call);
  if (action === 'enter') await files.write(SAFE_MODE_FILE, new Blob(), 'replace');
  else if (wasOn && /^(leave|forceExit)$/.test(action)) await files.delete([SAFE_MODE_FILE]);
  else if (wasOn && action === 'wait')
    throw new HiveError('Safe mode was turned on by hand, and ends only with -safemode leave');
  return [`Safe mode is ${(await isInSafeMode(call)) ? 'ON' : 'OFF'}`];
}

export const dfsadmin: HadoopCommand = async (args, call) => {
  const [command, ...rest] = args;
  if (command === '-report' && rest.every((option) => /^-(live|dead)$/.test(option)))
    return printLines(call, await report(rest, call));
  if (command === '-safemode' && /^(enter|leave|get|wait|forceExit)$/.test(rest.join(' ')))
    return printLines(call, await safeMode(rest[0]!, call));
  if (command === '-printTopology')
    return printLines(call, ['Rack: /default-rack', `   ${DATANODE} (localhost)`, '']);
  throw new HiveError(command ? `Skep has no dfsadmin ${args.join(' ')}` : 'dfsadmin needs a command', {
    explanation: USAGE,
  });
};
