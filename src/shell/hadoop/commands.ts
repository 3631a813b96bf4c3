import { HiveError } from '../../engine/errors.ts';
import { LOCAL_ROOT, resolvePath } from '../../engine/file-system.ts';
import { singleQuoted } from '../bash/parameters.ts';
import { dfsadmin } from './dfsadmin.ts';
import { fsck } from './fsck.ts';
import { getconf } from './getconf.ts';
import { type HadoopCall, type HadoopCommand, printLines } from './invocation.ts';

const dfs: HadoopCommand = async (args, { connection, console, directory, process, user }) => {
  const { exitCode, output, messages } = await connection.files.dfs({
    args,
    user,
    localDirectory: resolvePath(directory, LOCAL_ROOT),
    // Standard input is left alone otherwise, for the loop that may be reading it.
    input: args.includes('-') ? await process.read('-') : undefined,
  });
  await console.print(output);
  for (const message of messages) console.report(message, exitCode === 0 ? 'log' : 'error');
  return exitCode;
};

const COMMON: Record<string, HadoopCommand> = {
  dfs,
  fsck,
  dfsadmin,
  getconf,
  version: (_, call) => printLines(call, ['Hadoop 3.1, as Skep simulates it']),
  classpath: (_, call) => printLines(call, ['/opt/hadoop/share/hadoop/common/*']),
  namenode: (_, call) => printLines(call, ["Skep's HDFS is formatted and running, so nothing was changed."]),
};

const COMMANDS: Record<string, Record<string, HadoopCommand>> = {
  hdfs: COMMON,
  hadoop: {
    ...COMMON,
    fs: dfs,
    // A job starts processes, so it runs among them, as `yarn jar`.
    jar: (args, { process }) => process.runShell(`/usr/bin/yarn jar ${args.map(singleQuoted).join(' ')}`),
  },
};

export function runHadoopCommand(call: HadoopCall): Promise<number> {
  const [name, ...args] = call.args;
  const commands = COMMANDS[call.name]!;
  if (name !== undefined && Object.hasOwn(commands, name)) return commands[name]!(args, call);
  throw new HiveError(name === undefined ? 'a command is missing' : `Skep has no ${call.name} ${name}`, {
    explanation: `It has ${Object.keys(commands).sort().join(', ')}. To list the commands for files, use hdfs dfs -help.`,
  });
}
