import { type Command, type CommandContext, defineCommand, type ExecResult } from 'just-bash/browser';
import { countLines, firstLines, lastLines, lineCountOf } from '../lines.ts';
import { type Machine, PROGRAMS } from '../machine.ts';
import { bytesOfString, resultOf } from './byte-strings.ts';
import type { LocalDisk } from './local-disk.ts';
import { mendedCommands } from './mended-commands.ts';
import { absentCommands } from './options.ts';
import { takeOutlet } from './outlets.ts';

const SERVICE_SCRIPTS = ['all', 'dfs', 'yarn'].flatMap((service) => [
  `start-${service}.sh`,
  `stop-${service}.sh`,
]);

export const OWN_COMMAND_NAMES = [...PROGRAMS, 'more', 'less', 'sudo', ...SERVICE_SCRIPTS];

function printed(stdout: string): ExecResult {
  return { stdout, stderr: '', exitCode: 0 };
}

/** What Skep adds to just-bash's commands, or does in a way of its own. */
export function ownCommands(machine: Machine, disk: LocalDisk): Command[] {
  return [
    ...PROGRAMS.map((name) =>
      defineCommand(name, async (marked, { cwd, env, stdin }) => {
        const input = new Blob([bytesOfString(stdin)]);
        const call = { ...takeOutlet(marked), name, directory: cwd, environment: new Map(env), input };
        const { output, errors, exitCode } = await machine.runProgram(call);
        return resultOf(output, errors, exitCode);
      }),
    ),
    ...fileReaders(disk),
    ...['more', 'less'].map((name) =>
      defineCommand(name, (args, context) => runAs(['cat', ...args], context)),
    ),
    defineCommand('sudo', (args, context) => {
      const [user, ...words] = args[0] === '-u' ? args.slice(1) : ['root', ...args];
      return runAs(words, context, { USER: user ?? 'root' });
    }),
    // just-bash's `ls -l` knows no owners.
    defineCommand('ls', async (args, { env, origCommand }) => {
      const result = await origCommand!(args);
      const user = env.get('USER');
      return {
        ...result,
        stdout: result.stdout.replace(/(?<=^[-d]\S{9} +\d+ )user user/gm, () => `${user} ${user}`),
      };
    }),
    defineCommand('whoami', async (_, { env }) => printed(`${env.get('USER')}\n`)),
    defineCommand('hostname', async (_, { env }) => printed(`${env.get('HOSTNAME')}\n`)),
    ...SERVICE_SCRIPTS.map((name) =>
      defineCommand(name, async () => printed("Skep's HDFS and Hive are always running.\n")),
    ),
    ...mendedCommands(),
    ...absentCommands(),
  ];
}

function runAs(
  words: readonly string[],
  { exec, cwd, env, stdin }: CommandContext,
  variables = {},
): Promise<ExecResult> {
  return exec!('command', {
    cwd,
    args: [...words],
    env: { ...Object.fromEntries(env), ...variables },
    stdin: stdin as unknown as string,
    stdinKind: 'bytes',
  });
}

/** `head FILE`, `tail FILE` and `cat FILE | head` read only the lines they show, and `wc -l FILE` a piece at a time. */
function fileReaders(disk: LocalDisk): Command[] {
  /** Nothing for several files or a missing one, which are left to the usual command. */
  async function open([path, another]: readonly string[], cwd: string): Promise<Blob | undefined> {
    if (path === undefined || another !== undefined) return undefined;
    return disk.open(disk.resolvePath(cwd, path)).catch(() => undefined);
  }
  return [
    ...Object.entries({ head: firstLines, tail: lastLines }).map(([name, part]) =>
      defineCommand(name, async (args, { cwd, origCommand }) => {
        const request = lineCountOf(args);
        const file = request && (await open(request.files, cwd));
        return file ? resultOf(await part(file, request.count)) : origCommand!(args);
      }),
    ),
    defineCommand('cat', async (marked, { cwd, origCommand }) => {
      const { outlet, args } = takeOutlet(marked);
      const file = outlet.lineLimit !== undefined && (await open(args, cwd));
      return file ? resultOf(await firstLines(file, outlet.lineLimit)) : origCommand!(args);
    }),
    defineCommand('wc', async (args, { cwd, origCommand }) => {
      const file = args[0] === '-l' && (await open(args.slice(1), cwd));
      return file ? printed(`${await countLines(file)} ${args[1]}\n`) : origCommand!(args);
    }),
  ];
}
