import { fail } from '../../system/failure.ts';
import { parseOptions } from '../../system/options.ts';
import { MAX_DEPTH, type Process, spawn } from '../../system/process.ts';
import { type Bash, type Job, Jump } from '../bash.ts';
import { singleQuoted } from '../parameters.ts';
import type { BuiltIn } from './built-in.ts';

const SIGNALS = [
  'EXIT',
  'HUP',
  'INT',
  'QUIT',
  'ILL',
  'TRAP',
  'ABRT',
  'BUS',
  'FPE',
  'KILL',
  'USR1',
  'SEGV',
  'USR2',
  'PIPE',
  'ALRM',
  'TERM',
  'ERR',
  'RETURN',
];

function integerOf(text: string | undefined, otherwise: number): number {
  return text === undefined
    ? otherwise
    : /^-?\d+$/.test(text)
      ? Number(text)
      : fail(`${text}: numeric argument required`, 2);
}

/** A script saved on Windows runs as its author meant, though bash would trip over each carriage return. */
export async function readScript({ files }: Process, path: string): Promise<string> {
  return (await files.readText(path)).replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
}

/** Runs a function or a sourced file, which `return` leaves. */
export async function inFrame(
  shell: Bash,
  name: string,
  file: string,
  args: readonly string[] | undefined,
  work: () => Promise<number>,
): Promise<number> {
  const { frames, positional, loopDepth, depth, line } = shell;
  const returnTrap = shell.traps.get('RETURN');
  Object.assign(shell, {
    frames: [{ name, file, line }, ...frames],
    positional: args ?? positional,
    loopDepth: 0,
    depth: depth + 1,
  });
  try {
    // Starts afresh on JavaScript's stack, which deep recursion would overflow.
    await Promise.resolve();
    const exitCode = await work().catch((error: unknown) =>
      error instanceof Jump && error.kind === 'return' ? error.count : Promise.reject(error),
    );
    const action = shell.traps.get('RETURN');
    if (action && action !== returnTrap && shell.traps.delete('RETURN'))
      await shell.executor.runText(shell, action);
    return exitCode;
  } finally {
    Object.assign(shell, { frames, loopDepth, depth, line }, args && { positional });
  }
}

const source: BuiltIn = async (process, shell) => {
  const [path = fail('filename argument required', 2), ...args] = process.args;
  if (shell.depth >= MAX_DEPTH) fail(`${path}: files are sourced more than ${MAX_DEPTH} deep`);
  const text = await readScript(process, path);
  return inFrame(shell, 'source', path, args.length > 0 ? args : undefined, () =>
    shell.executor.runText(shell, text),
  );
};

const leaveLoop: BuiltIn = async ({ args, stderr }, shell, name) => {
  if (shell.loopDepth === 0) return stderr.write(`bash: ${name}: only meaningful in a loop\n`);
  throw new Jump(name as 'break' | 'continue', Math.min(integerOf(args[0], 1), shell.loopDepth));
};

function jobOf({ jobs }: Bash, word: string): Job {
  const job = word.startsWith('%')
    ? jobs.at(Number(word.slice(1)) - 1 || (word === '%1' ? 0 : -1))
    : jobs.find(({ id }) => id === Number(word));
  return job ?? fail(`${word}: no such job or process`);
}

export const CONTROL: Record<string, BuiltIn> = {
  source,
  '.': source,
  break: leaveLoop,
  continue: leaveLoop,
  async exit({ args }, shell) {
    throw new Jump('exit', integerOf(args[0], shell.exitCode) & 255);
  },
  async return({ args }, shell) {
    if (!shell.frames[0] || shell.frames[0].line === 0)
      fail("can only `return' from a function or sourced script", 2);
    throw new Jump('return', integerOf(args[0], shell.exitCode) & 255);
  },
  async eval({ args }, shell) {
    if (shell.depth++ >= MAX_DEPTH) fail(`nested more than ${MAX_DEPTH} deep`);
    return Promise.resolve()
      .then(() => shell.executor.runText(shell, args.join(' ')))
      .finally(() => shell.depth--);
  },
  async exec({ args }, shell) {
    const { operands } = parseOptions(args, '', { stopAtOperand: true });
    if (operands.length === 0) return;
    shell.traps.clear();
    throw new Jump('exit', await spawn(operands, shell.launch));
  },
  async shift({ args }, shell) {
    const count = integerOf(args[0], 1);
    if (count > shell.positional.length) return 1;
    shell.positional = shell.positional.slice(count);
    return 0;
  },
  async trap({ args, stdout }, { traps }) {
    const options = parseOptions(args, 'p', { stopAtOperand: true });
    const [action, ...names] = options.operands.length === 1 ? ['-', ...options.operands] : options.operands;
    if (action === undefined || options.has('p'))
      return stdout.write(
        Array.from(traps, ([name, text]) => `trap -- ${singleQuoted(text)} ${name}\n`).join(''),
      );
    for (const typed of names) {
      const name = SIGNALS[Number(typed)] ?? typed.toUpperCase().replace(/^SIG/, '');
      if (!SIGNALS.includes(name)) fail(`Skep does not support a trap on ${typed}`);
      if (action === '-') traps.delete(name);
      else traps.set(name, action);
    }
  },
  async wait({ args, signal }, shell) {
    const options = parseOptions(args, 'n');
    const jobs =
      options.operands.length > 0 ? options.operands.map((word) => jobOf(shell, word)) : shell.jobs;
    const stopped = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
    stopped.catch(() => undefined);
    if (options.has('n')) {
      const first =
        jobs.length > 0 &&
        (await Promise.race([stopped, ...jobs.map((job) => job.exitCode.then(() => job))]));
      shell.jobs = shell.jobs.filter((job) => job !== first);
      return first ? first.exitCode : 127;
    }
    const exitCodes = await Promise.race([stopped, Promise.all(jobs.map((job) => job.exitCode))]);
    if (options.operands.length > 0) return exitCodes.at(-1);
    shell.jobs = [];
    return 0;
  },
  async jobs({ args, stdout }, { jobs }) {
    const onlyIds = parseOptions(args, 'p r').has('p');
    await stdout.write(
      jobs
        .map(({ id, source: text, isDone }, at) =>
          isDone ? '' : onlyIds ? `${id}\n` : `[${at + 1}]  Running                 ${text}\n`,
        )
        .join(''),
    );
  },
  kill(process, shell) {
    const [signal = '', ...rest] = process.args;
    return process.each(
      signal === '-s' ? rest.slice(1) : signal.startsWith('-') ? rest : process.args,
      async (word) => {
        const job = jobOf(shell, word);
        if (job.isDone) fail(`(${word}) - No such process`);
        if (signal !== '-0') job.stop.abort();
      },
    );
  },
  disown: async (_, shell) => void shell.jobs.pop(),
};
