import { Settings } from '../../engine/catalog.ts';
import { HiveError } from '../../engine/errors.ts';
import { BLOCK_SIZE } from '../../engine/hadoop-commands.ts';
import { type HadoopCommand, printLines } from './invocation.ts';

/** What is fixed in this cluster. The rest is among Hive's settings. */
const FACTS = new Map([
  ['dfs.blocksize', String(BLOCK_SIZE)],
  ['dfs.block.size', String(BLOCK_SIZE)],
  ['dfs.replication', '1'],
  ['dfs.bytes-per-checksum', '512'],
  ['dfs.checksum.type', 'CRC32C'],
  ['mapreduce.framework.name', 'yarn'],
]);

const ADDRESSES = new Map([
  ['-namenodes', 'localhost'],
  ['-secondarynamenodes', 'localhost'],
  ['-nnrpcaddresses', 'localhost:8020'],
]);

export const getconf: HadoopCommand = async ([option = '', key], call) => {
  const address = ADDRESSES.get(option.toLowerCase());
  if (address) return printLines(call, [address]);
  if (option.toLowerCase() !== '-confkey' || key === undefined) {
    throw new HiveError(`Skep has no getconf ${option}`.trim(), {
      explanation: 'Usage: hdfs getconf [-confKey KEY] [-namenodes] [-secondaryNameNodes] [-nnRpcAddresses]',
    });
  }
  const value = FACTS.get(key) ?? new Settings(call.settings).get(key);
  if (value !== undefined) return printLines(call, [value]);
  call.console.report(`Configuration ${key} is missing.`, 'error');
  return 255;
};
