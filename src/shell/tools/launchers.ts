import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import type { Process, Program } from '../system/process.ts';
import { Input } from '../system/streams.ts';
import { joinLines, unescaped } from '../system/text.ts';
import { millisecondsOf } from './machine-facts.ts';

const TIMED_OUT = 124;

function withVariables(
  { environment }: Process,
  variables: Record<string, string>,
): { environment: Map<string, string> } {
  return { environment: new Map([...environment, ...Object.entries(variables)]) };
}

async function env(process: Process): Promise<number | void> {
  const options = parseOptions(process.args, 'i|ignore-environment u|unset= S', { stopAtOperand: true });
  const environment = new Map(options.has('i') ? [] : process.environment);
  for (const name of options.all('u')) environment.delete(name);
  const words = options.operands;
  while (/^\w+=/.test(words[0] ?? ''))
    environment.set(...(words.shift()!.split(/=(.*)/s, 2) as [string, string]));
  return words.length > 0
    ? process.spawn(words, { environment })
    : process.stdout.write(joinLines(Array.from(environment, (pair) => pair.join('='))));
}

/** The words of each line, as far as a quote that is not closed. With `-I`, a line is one word. */
function splitLines(lines: readonly string[], keepsBlanks: boolean): { items: string[][]; isCut: boolean } {
  const pattern = new RegExp(
    String.raw`(?:'[^']*'|"[^"]*"|\\.|[^${keepsBlanks ? '' : ' \t'}'"])+(['"]?)|(['"])`,
    'g',
  );
  const items: string[][] = [];
  for (const line of lines) {
    const matches = [...line.trimStart().matchAll(pattern)];
    const open = matches.findIndex((match) => match[1] || match[2]);
    const words = matches
      .slice(0, open < 0 ? undefined : open)
      .map(([word]) => word.replace(/'([^']*)'|"([^"]*)"|\\(.?)/g, '$1$2$3'));
    if (words.length > 0) items.push(words);
    if (open >= 0) return { items, isCut: true };
  }
  return { items, isCut: false };
}

async function xargs(process: Process): Promise<number> {
  const options = parseOptions(
    process.args,
    'n|max-args= L= I= i|replace? d|delimiter= 0|null r|no-run-if-empty t|verbose P|max-procs=',
    { stopAtOperand: true },
  );
  const command = options.operands.length > 0 ? options.operands : ['echo'];
  const mark = options.value('I') ?? (options.has('i') ? options.value('i') || '{}' : undefined);
  const delimiter = options.has('0') ? '\0' : options.has('d') ? unescaped(options.value('d')!) : undefined;
  const lines = await process.stdin.allLines(delimiter);
  const { items, isCut } = delimiter
    ? { items: lines.map((line) => [line]), isCut: false }
    : splitLines(lines, mark !== undefined);
  if (isCut && options.has('L')) {
    const whole = lines.filter((line) => line.trim()).findIndex((line) => splitLines([line], false).isCut);
    items.splice(whole - (whole % options.count('L')!));
  }
  const units = options.has('L') ? items : items.flat().map((word) => [word]);
  const size =
    (mark ? 1 : (options.count('L') ?? options.count('n') ?? Infinity)) ||
    fail('the number of arguments must be at least 1');
  let exitCode = 0;
  for (let at = 0; at < (units.length || Number(!mark && !isCut && !options.has('r'))); at += size) {
    const group = units.slice(at, at + size).flat();
    const words = mark ? command.map((word) => word.split(mark).join(group[0])) : [...command, ...group];
    if (options.has('t')) await process.stderr.write(`${words.join(' ')}\n`);
    const code = await process.spawn(words, { stdin: Input.of('') });
    if (code === 126 || code === 127) return code;
    if (code === 255) fail(`${words[0]}: exited with status 255; aborting`, 124);
    if (code !== 0) exitCode = 123;
  }
  return isCut
    ? fail('unmatched quote; by default quotes are special to xargs unless you use the -0 option')
    : exitCode;
}

/** There is one machine, and it is the cluster: a command for a container or another host runs here. */
async function runHere(
  process: Process,
  words: readonly string[],
  variables: Record<string, string> = {},
): Promise<number> {
  const isLogin =
    words.length === 0 ||
    (words.length === 1 && /^(\/bin\/)?(ba)?sh$/.test(words[0]!) && process.stdin.isTerminal);
  await process.stderr.write(
    `${process.name}: This terminal is on the Hadoop machine already, so ${isLogin ? 'type the next commands' : 'the command runs'} here.\n`,
  );
  return isLogin ? 0 : process.spawn(words, withVariables(process, variables));
}

async function docker(process: Process): Promise<number> {
  const [action, ...args] = process.args.slice(Number(process.args[0] === 'compose'));
  if (action === 'exec') {
    const options = parseOptions(args, 'i|interactive t|tty T u|user= e|env=', { stopAtOperand: true });
    const variables = Object.fromEntries(
      options.all('e').map((pair) => pair.split(/=(.*)/s, 2) as [string, string]),
    );
    return runHere(
      process,
      options.operands.slice(1),
      options.has('u') ? { ...variables, USER: options.value('u')! } : variables,
    );
  }
  if (action === 'cp') {
    const paths = args.map((path) => path.replace(/^[\w.-]+:/, ''));
    return new Set(paths.map((path) => process.files.absolute(path))).size === 1
      ? 0
      : runHere(process, ['cp', '-r', ...paths]);
  }
  if (!/^(up|down|start|stop|restart|pull|ps)$/.test(action ?? ''))
    fail('There are no containers. Hadoop and Hive run here: type their commands as they are.');
  return process.stdout
    .write("There are no containers. Skep's HDFS and Hive are always running.\n")
    .then(() => 0);
}

/** Handouts become `root` or `hdfs` to gain rights, which every user has here unless permissions are turned on. */
function stayLoggedIn({ name, stderr }: Process): Promise<void> {
  return stderr.write(
    `${name}: You stay the same user: type the next commands here. To run one as another user, write sudo -u NAME COMMAND.\n`,
  );
}

const edit: Program = (process) => process.spawn(['/usr/bin/nano', ...process.args]);

export const LAUNCHERS: Record<string, Program> = {
  env,
  xargs,
  docker,
  'docker-compose': docker,
  vi: edit,
  vim: edit,
  gedit: edit,
  emacs: edit,
  nohup: (process) => process.spawn(process.args),
  nice: (process) => process.spawn(parseOptions(process.args, 'n=', { stopAtOperand: true }).operands),
  async printenv(process) {
    if (process.args.length === 0) return env(process);
    const values = parseOptions(process.args, '').operands.flatMap(
      (name) => process.environment.get(name) ?? [],
    );
    return process.stdout.write(joinLines(values)).then(() => Number(values.length < process.args.length));
  },
  async timeout(process) {
    const [duration = '', ...words] = parseOptions(process.args, 's|signal= k|kill-after=', {
      stopAtOperand: true,
    }).operands;
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), millisecondsOf(duration) || 2 ** 31 - 1);
    return process
      .spawn(words, { signal: AbortSignal.any([process.signal, stop.signal]) })
      .catch((error: unknown) => (stop.signal.aborted ? TIMED_OUT : Promise.reject(error)))
      .finally(() => clearTimeout(timer));
  },
  async sudo(process) {
    const options = parseOptions(process.args, 'u|user= i s E H', { stopAtOperand: true });
    if (options.operands.length === 0) return stayLoggedIn(process);
    return process.spawn(['/usr/bin/env', `USER=${options.value('u') ?? 'root'}`, ...options.operands]);
  },
  async su(process) {
    const options = parseOptions(process.args, 'c|command= l|login');
    const command = options.value('c') ?? (process.stdin.isTerminal ? '' : await process.stdin.text());
    if (command === '') return stayLoggedIn(process);
    return process.spawn(
      ['/bin/bash', '-c', command],
      withVariables(process, { USER: options.operands.find((word) => word !== '-') ?? 'root' }),
    );
  },
  ssh(process) {
    const options = parseOptions(process.args, 'p= i= l= o= t T q', { stopAtOperand: true });
    const words = parseOptions(options.operands.slice(1), 'p= i= l= o= t T q', {
      stopAtOperand: true,
    }).operands;
    // Unlike a container, another host may be anything, and a command for it may not be meant for these files.
    if (words.length > 0)
      fail(
        'This terminal has no network, and is on the Hadoop machine already. Type the command without ssh.',
        255,
      );
    return runHere(process, []);
  },
  which: (process) =>
    process.each(parseOptions(process.args, '').operands, async (name) => {
      const found = await process.locate(name);
      if (found) await process.stdout.write(`${found.path}\n`);
      else process.exitCode = 1;
    }),
};
