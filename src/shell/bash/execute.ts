import { BrokenPipe, Failure } from '../system/failure.ts';
import { Input, Pipe } from '../system/streams.ts';
import { calculate } from './arithmetic.ts';
import { type Bash, type Executor, type Job, Jump } from './bash.ts';
import { holds, matchesWildcard } from './conditions.ts';
import { expandPattern, expandText } from './expand.ts';
import { runLoop } from './loops.ts';
import { Parser } from './parser.ts';
import { withRedirections } from './redirect.ts';
import { runSimple, runWords } from './simple-command.ts';
import { type Command, ParseError } from './syntax.ts';

const KILLED_EXIT_CODE = 143;

/** The commands whose own failure counts for `set -e`. That of any other is the failure of one within it. */
const CAN_FAIL = new Set<Command['kind']>(['simple', 'pipeline', 'subshell', 'arithmetic', 'conditional']);

async function run(shell: Bash, command: Command): Promise<number> {
  shell.signal.throwIfAborted();
  const pause = shell.system.breathe();
  if (pause) await pause;
  if (command.kind === 'simple' && shell.conditionDepth < IN_TRAP)
    [shell.line, shell.command] = [command.line, command.source];
  const openBefore = shell.cleanUps.length;
  try {
    shell.exitCode = await dispatch(shell, command);
  } finally {
    // What `exec` opens within a list or a function stays open until the shell ends.
    const isOwner =
      command.kind === 'redirected' ||
      (command.kind === 'simple' &&
        !/^exec\b/.test(command.source) &&
        !shell.functions.has(command.source.split(/\s/)[0]!));
    if (isOwner && shell.cleanUps.length > openBefore) await cleanUp(shell, openBefore);
  }
  const { exitCode } = shell;
  if (!CAN_FAIL.has(command.kind)) return exitCode;
  if (command.kind !== 'pipeline') shell.variables.setArray('PIPESTATUS', [String(exitCode)]);
  if (exitCode === 0 || shell.conditionDepth > 0) return exitCode;
  await runTrap(shell, 'ERR');
  if (shell.options.has('errexit')) throw new Jump('exit', exitCode);
  return exitCode;
}

async function cleanUp(shell: Bash, from: number): Promise<void> {
  for (const close of shell.cleanUps.splice(from).reverse()) await close();
}

/** A trap runs as a condition of this depth, and leaves `$LINENO` and `$BASH_COMMAND` as they were. */
const IN_TRAP = 1e6;

async function runTrap(shell: Bash, name: string): Promise<void> {
  const [action, { exitCode }] = [shell.traps.get(name), shell];
  if (!action) return;
  shell.conditionDepth += IN_TRAP;
  await runText(shell, action).finally(() => (shell.conditionDepth -= IN_TRAP));
  shell.exitCode = exitCode;
}

function check(shell: Bash, condition: Command): Promise<number> {
  shell.conditionDepth++;
  return run(shell, condition).finally(() => shell.conditionDepth--);
}

async function dispatch(shell: Bash, command: Command): Promise<number> {
  switch (command.kind) {
    case 'simple':
      return runSimple(shell, command, run);
    case 'list': {
      let exitCode = 0;
      for (const each of command.commands) exitCode = await run(shell, each);
      return exitCode;
    }
    case '&&':
    case '||':
      return ((await check(shell, command.left)) === 0) === (command.kind === '&&')
        ? run(shell, command.right)
        : shell.exitCode;
    case 'not':
      return Number((await check(shell, command.body)) === 0);
    case 'if':
      if ((await check(shell, command.condition)) === 0) return run(shell, command.body);
      return command.otherwise ? run(shell, command.otherwise) : 0;
    case 'case':
      return runCase(shell, command);
    case 'pipeline':
      return runPipeline(shell, command.stages);
    case 'subshell':
      return runToExit(shell.subshell(), command.body);
    case 'redirected':
      return withRedirections(shell, command.redirections, () => run(shell, command.body));
    case 'background':
      return startJob(shell, command);
    case 'time':
      return timed(shell, command);
    case 'function':
      shell.functions.set(command.name, { ...command, file: shell.frames[0]?.file });
      return 0;
    case 'arithmetic':
      return verdict(shell, async () => calculate(shell, await expandText(shell, command.expression)) !== 0n);
    case 'conditional':
      return verdict(shell, () => holds(shell, command.condition));
    case 'while':
    case 'until':
    case 'for':
    case 'select':
    case 'counted-for':
      return runLoop(
        shell,
        command,
        (body) => run(shell, body),
        (condition) => check(shell, condition),
      );
  }
}

async function verdict(shell: Bash, decide: () => Promise<boolean>): Promise<number> {
  return decide().then(
    (isTrue) => Number(!isTrue),
    (error: unknown) =>
      shell
        .process()
        .report(error)
        .then(() => 1),
  );
}

async function runCase(shell: Bash, { subject, items }: Command & { kind: 'case' }): Promise<number> {
  const text = await expandText(shell, subject);
  let [exitCode, isMatched] = [0, false];
  for (const { patterns, body, end } of items) {
    for (const pattern of patterns)
      isMatched ||= matchesWildcard(shell, text, await expandPattern(shell, pattern));
    if (!isMatched) continue;
    exitCode = await run(shell, body);
    if (end === ';;') break;
    isMatched = end === ';&';
  }
  return exitCode;
}

async function runPipeline(shell: Bash, stages: readonly Command[]): Promise<number> {
  const pipes = stages.slice(1).map(() => new Pipe(shell.signal));
  const running = stages.map((stage, at) => {
    const [subshell, from, to] = [shell.subshell(), pipes[at - 1], pipes[at]];
    if (from) subshell.redirect(0, from.input);
    if (to) subshell.redirect(1, to);
    return runToExit(subshell, stage).finally(() => (from?.abandon(), to?.end()));
  });
  await Promise.allSettled(running);
  const exitCodes = await Promise.all(running);
  const last = stages.at(-1)!;
  if (last.kind === 'simple' && shell.conditionDepth < IN_TRAP)
    [shell.line, shell.command] = [last.line, last.source];
  shell.variables.setArray('PIPESTATUS', exitCodes.map(String));
  return shell.options.has('pipefail') ? (exitCodes.findLast(Boolean) ?? 0) : exitCodes.at(-1)!;
}

function startJob(shell: Bash, { body, source }: Command & { kind: 'background' }): number {
  const [subshell, stop] = [shell.subshell(), new AbortController()];
  subshell.signal = AbortSignal.any([shell.signal, stop.signal]);
  if (shell.descriptors.get(0)?.isTerminal) subshell.redirect(0, Input.of(''));
  const exitCode = runToExit(subshell, body)
    .finally(() => shell.system.disk.flushed())
    .catch(() => KILLED_EXIT_CODE)
    .finally(() => (job.isDone = true));
  const job: Job = {
    id: (shell.lastJobId = (shell.lastJobId ?? shell.processId) + 1),
    source,
    stop,
    exitCode,
  };
  shell.jobs.push(job);
  return 0;
}

/** There is no processor time to tell of, so `user` and `sys` are 0. */
async function timed(shell: Bash, { body, isPosix }: Command & { kind: 'time' }): Promise<number> {
  const start = performance.now();
  const exitCode = await run(shell, body);
  const real = (performance.now() - start) / 1000;
  const format = isPosix
    ? 'real %2R\nuser %2U\nsys %2S'
    : (shell.variables.get('TIMEFORMAT') ?? '\nreal\t%3lR\nuser\t%3lU\nsys\t%3lS');
  const text = format.replace(/%(\d?)(l?)([RUS])/g, (_, digits: string, long: string, which: string) => {
    const seconds = which === 'R' ? real : 0;
    const shown = (long ? seconds % 60 : seconds).toFixed(Number(digits || 3));
    return long ? `${Math.floor(seconds / 60)}m${shown}s` : shown;
  });
  await shell.process().stderr.write(`${text}\n`);
  return exitCode;
}

async function runText(shell: Bash, text: string): Promise<number> {
  const parser = new Parser(text, shell.options.has('expand_aliases') ? shell.aliases : undefined);
  let exitCode = 0;
  for (;;) {
    try {
      const command = parser.next();
      if (!command) return exitCode;
      if (shell.options.has('verbose')) await shell.process().stderr.write(parser.lastSource);
      if (!shell.options.has('noexec')) exitCode = await run(shell, command);
    } catch (error) {
      if (!(error instanceof ParseError || error instanceof Failure)) throw error;
      if (error instanceof ParseError) shell.line = error.line;
      await shell.process().report(error);
      if (error instanceof ParseError) return (shell.exitCode = 2);
      // An expansion that fails drops the rest of its line.
      exitCode = shell.exitCode = 1;
      if (shell.options.has('errexit') && shell.conditionDepth === 0) throw new Jump('exit', 1);
    }
  }
}

async function exitCodeOf(shell: Bash, work: () => Promise<number>): Promise<number> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Jump) return error.kind === 'exit' || error.kind === 'return' ? error.count : 0;
    if (error instanceof BrokenPipe) return BrokenPipe.exitCode;
    await shell.process().report(error);
    return 1;
  }
}

const TRAP_MILLISECONDS_AFTER_STOP = 1000;

/** Does a shell's work, and then what it must do as it ends, even at Ctrl+C. */
export async function untilExit(shell: Bash, work: () => Promise<number>): Promise<number> {
  const { signal } = shell;
  const trapped = (name: string): Promise<number> =>
    exitCodeOf(shell, () => runTrap(shell, name).then(() => shell.exitCode));
  try {
    shell.exitCode = await exitCodeOf(shell, work);
    return shell.traps.has('EXIT') ? await trapped('EXIT') : shell.exitCode;
  } catch (error) {
    if (!signal.aborted || shell.traps.size === 0) throw error;
    shell.signal = AbortSignal.timeout(TRAP_MILLISECONDS_AFTER_STOP);
    shell.exitCode = 130;
    for (const name of ['INT', 'EXIT']) await trapped(name);
    throw error;
  } finally {
    await cleanUp(shell, 0);
  }
}

function runToExit(shell: Bash, command: Command): Promise<number> {
  return untilExit(shell, () => run(shell, command));
}

export const EXECUTOR: Executor = { runToExit, runText, runWords };
