import type { Hdfs } from '../hdfs/hdfs.ts';
import { ATTRIBUTE_COMMANDS } from './attributes.ts';
import { CONTENT_COMMANDS } from './contents.ts';
import { COPYING_COMMANDS } from './copying.ts';
import { ENTRY_COMMANDS } from './entries.ts';
import { type DfsCommand, Invocation, UsageError } from './invocation.ts';
import { LISTING_COMMANDS } from './listing.ts';
import { READING_COMMANDS } from './reading.ts';
import { SPACE_COMMANDS } from './space.ts';

export interface DfsResult {
  readonly exitCode: number;
  /** Files in it share their blocks, and are not read until it is. */
  readonly output: Blob;
  /** The lines for standard error. */
  readonly messages: readonly string[];
}

/** Hadoop's -1, as a shell sees it. */
const USAGE_EXIT_CODE = 255;
const USAGE = 'Usage: hadoop fs [generic options]';
const DEPRECATED = new Map([
  ['lsr', 'ls -R'],
  ['dus', 'du -s'],
  ['rmr', '-rm -r'],
]);

const help: DfsCommand = {
  names: ['help', 'usage'],
  usage: '[cmd ...]',
  description: 'Describes the commands.',
  operands: [0],
  run(call) {
    for (const name of call.operands.length > 0 ? call.operands : DFS_COMMAND_NAMES) {
      const command = COMMANDS.get(name.replace(/^-/, ''));
      if (!command) throw new UsageError(`${name}: Unknown command`);
      const synopsis = `-${name.replace(/^-/, '')} ${command.usage}`;
      call.print(call.name === 'help' ? `${synopsis} :\n  ${command.description}\n` : `${USAGE} ${synopsis}`);
    }
  },
};

const COMMANDS: ReadonlyMap<string, DfsCommand> = new Map(
  [
    LISTING_COMMANDS,
    SPACE_COMMANDS,
    READING_COMMANDS,
    CONTENT_COMMANDS,
    COPYING_COMMANDS,
    ENTRY_COMMANDS,
    ATTRIBUTE_COMMANDS,
    help,
  ]
    .flat()
    .flatMap((command) => command.names.map((name) => [name, command])),
);

const DFS_COMMAND_NAMES = [...COMMANDS.keys()].filter((name) => !DEPRECATED.has(name)).sort();

/** Hadoop's FsShell: what follows `hdfs dfs`, `hadoop fs`, or `dfs` in a query. */
export async function runFsShell(
  args: readonly string[],
  hdfs: Hdfs,
  input = new Blob(),
): Promise<DfsResult> {
  const [word, ...rest] = withoutGenericOptions(args);
  const name = word?.slice(1) ?? '';
  const command = word?.startsWith('-') ? COMMANDS.get(name) : undefined;
  if (!command) return refusal(unknownCommand(word));
  try {
    const call = new Invocation({ hdfs, name, input, ...parseArguments(command, rest) });
    if (DEPRECATED.has(name))
      call.messages.push(`${name}: DEPRECATED: Please use '${DEPRECATED.get(name)}' instead.`);
    await call.forEach([command], () => command.run(call));
    return { exitCode: call.exitCode, output: new Blob(call.output as BlobPart[]), messages: call.messages };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return refusal([`${word}: ${error.message}`, `${USAGE} ${word} ${command.usage}`]);
  }
}

/** They tune the client or name its cluster, and here there is one way and one cluster. */
function withoutGenericOptions(args: readonly string[]): readonly string[] {
  if (/^-(D|fs|conf)$/.test(args[0] ?? '')) return withoutGenericOptions(args.slice(2));
  return args[0]?.startsWith('-D') ? withoutGenericOptions(args.slice(1)) : args;
}

function parseArguments(
  { usage, operands: [least, most = Infinity] }: DfsCommand,
  args: readonly string[],
): Pick<Invocation, 'options' | 'operands'> {
  const operands = [...args];
  const options = new Map<string, string>();
  // The operands of -find and -help start with a dash themselves.
  while (usage.includes('[-') && /^-./.test(operands[0] ?? '')) {
    const word = operands.shift()!;
    if (word === '--') break;
    if (usage.includes(`[${word}]`)) options.set(word.slice(1), '');
    else if (usage.includes(`[${word} <`)) options.set(word.slice(1), operands.shift() ?? '');
    else throw new UsageError(`Illegal option ${word}`);
  }
  // Hadoop would take it for a path, and -mkdir –p would make a folder of that name.
  if (/^[–—]/.test(operands[0] ?? '') && usage.includes(`[-${operands[0]!.slice(1)}]`))
    throw new UsageError(`Illegal option ${operands[0]}. ${plainHyphen(operands[0]!)}`);
  const { length } = operands;
  if (length < least) throw new UsageError(`Not enough arguments: expected ${least} but got ${length}`);
  if (length > most) throw new UsageError(`Too many arguments: expected ${most} but got ${length}`);
  return { options, operands };
}

function unknownCommand(word: string | undefined): string[] {
  const synopses = [USAGE, ...DFS_COMMAND_NAMES.map((name) => `\t[-${name} ${COMMANDS.get(name)!.usage}]`)];
  if (word === undefined) return synopses;
  const bare = word.replace(/^[–—]/, '');
  const hint = bare === word ? 'This command begins with a dash.' : plainHyphen(word);
  return [
    `${word}: Unknown command`,
    ...(COMMANDS.has(bare) ? [`Did you mean -${bare}?  ${hint}`] : synopses),
  ];
}

/** Word processors turn a hyphen into a dash. */
function plainHyphen(word: string): string {
  return `Type a plain hyphen in place of ${word[0]}.`;
}

function refusal(messages: readonly string[]): DfsResult {
  return { exitCode: USAGE_EXIT_CODE, output: new Blob(), messages };
}
