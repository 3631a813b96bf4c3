import { textOf } from '../system/text.ts';
import { calculate } from './arithmetic.ts';
import { assignText } from './assign.ts';
import { type Bash, Jump } from './bash.ts';
import { expandText, expandWords } from './expand.ts';
import type { Command } from './syntax.ts';

export type Loop = Extract<Command, { kind: 'while' | 'until' | 'for' | 'select' | 'counted-for' }>;

/** Gives what readies each turn of a loop, and says whether there is one. */
async function turnsOf(
  shell: Bash,
  loop: Loop,
  check: (condition: Command) => Promise<number>,
): Promise<() => Promise<boolean>> {
  if ('condition' in loop)
    return async () => ((await check(loop.condition)) === 0) === (loop.kind === 'while');
  let turn = 0;
  if (loop.kind === 'counted-for') {
    const clause = async (at: number): Promise<bigint> =>
      calculate(shell, (await expandText(shell, loop.clauses[at]!)).trim() || '1');
    return async () => (await clause(turn++ === 0 ? 0 : 2), (await clause(1)) !== 0n);
  }
  const values = loop.words ? await expandWords(shell, loop.words) : shell.positional;
  if (loop.kind === 'for')
    return async () => turn < values.length && (assignText(shell, loop.name, values[turn++]!), true);
  return async () => {
    const { stdin, stderr } = shell.process();
    const menu = turn++ === 0 ? values.map((value, at) => `${at + 1}) ${value}\n`).join('') : '';
    await stderr.write(menu + (shell.variables.get('PS3') ?? '#? '));
    const reply = textOf(await stdin.readThrough(0x0a));
    shell.variables.set('REPLY', reply.trim());
    assignText(shell, loop.name, values[Number(reply) - 1] ?? '');
    return reply !== '';
  };
}

export async function runLoop(
  shell: Bash,
  loop: Loop,
  run: (body: Command) => Promise<number>,
  check: (condition: Command) => Promise<number>,
): Promise<number> {
  const hasTurn = await turnsOf(shell, loop, check);
  let exitCode = 0;
  shell.loopDepth++;
  try {
    for (;;) {
      try {
        if (!(await hasTurn())) return exitCode;
        exitCode = await run(loop.body);
      } catch (error) {
        if (!(error instanceof Jump) || (error.kind !== 'break' && error.kind !== 'continue')) throw error;
        if (error.count > 1) throw new Jump(error.kind, error.count - 1);
        exitCode = 0;
        if (error.kind === 'break') return exitCode;
      }
    }
  } finally {
    shell.loopDepth--;
  }
}
