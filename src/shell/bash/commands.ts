import { type Command, type CommandContext, defineCommand, type ExecResult } from 'just-bash/browser';
import { firstLines, lastLines, lineCountOf } from '../lines.ts';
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

/** `head FILE`, `tail FILE` and `cat FILE | head` read only the lines that they show. */
function fileReaders(disk: LocalDisk): Command[] {
  async function readPart(
    request: ReturnType<typeof lineCountOf>,
    part: typeof firstLines,
    cwd: string,
  ): Promise<ExecResult | undefined> {
    if (request?.files.length !== 1) return undefined;
    // The usual command words any failure.
    const file = await disk.open(disk.resolvePath(cwd, request.files[0]!)).catch(() => undefined);
    return file && resultOf(await part(file, request.count));
  }
  return [
    ...Object.entries({ head: firstLines, tail: lastLines }).map(([name, part]) =>
      defineCommand(
        name,
        async (args, { cwd, origCommand }) =>
          (await readPart(lineCountOf(args), part, cwd)) ?? origCommand!(args),
      ),
    ),
    defineCommand('cat', async (marked, { cwd, origCommand }) => {
      const { outlet, args } = takeOutlet(marked);
      const request = outlet.lineLimit === undefined ? undefined : { count: outlet.lineLimit, files: args };
      return (await readPart(request, firstLines, cwd)) ?? origCommand!(args);
    }),
  ];
}
