import { fail } from '../system/failure.ts';
import { MAX_DEPTH, spawn } from '../system/process.ts';
import { assign, assignItems, expandItems } from './assign.ts';
import type { Bash } from './bash.ts';
import { BUILT_INS } from './builtins/built-ins.ts';
import { inFrame } from './builtins/control.ts';
import { expandText, expandWords } from './expand.ts';
import { singleQuoted } from './parameters.ts';
import { withRedirections } from './redirect.ts';
import type { Command, SimpleCommand } from './syntax.ts';
import type { Scope } from './variables.ts';

type Run = (shell: Bash, command: Command) => Promise<number>;

export async function runWords(shell: Bash, words: readonly string[]): Promise<number> {
  const builtIn = BUILT_INS.get(words[0]!);
  if (!builtIn) return spawn(words, shell.launch);
  const process = shell.process(words);
  try {
    return (await builtIn(process, shell, words[0]!)) ?? process.exitCode;
  } catch (error) {
    await process.report(error);
    return process.exitCode;
  }
}

async function call(shell: Bash, words: readonly string[], run: Run): Promise<number> {
  const [name = '', ...args] = words;
  const definition = shell.functions.get(name);
  if (!definition) return runWords(shell, words);
  if (shell.depth >= MAX_DEPTH) fail(`${name}: maximum function nesting level exceeded (${MAX_DEPTH})`);
  const errorTrap = shell.options.has('errtrace') ? undefined : shell.traps.get('ERR');
  if (errorTrap !== undefined) shell.traps.delete('ERR');
  shell.variables.scopes.push(new Map());
  try {
    return await inFrame(shell, name, definition.file ?? 'main', args, () => run(shell, definition.body));
  } finally {
    shell.variables.scopes.pop();
    if (errorTrap !== undefined && !shell.traps.has('ERR')) shell.traps.set('ERR', errorTrap);
  }
}

async function trace(shell: Bash, words: readonly string[], before = ''): Promise<void> {
  if (!shell.options.has('xtrace')) return;
  const shown = words.map((word) => (/^[\p{L}\w@%+=:,./-]+$/u.test(word) ? word : singleQuoted(word)));
  await shell.process().stderr.write(`${shell.variables.get('PS4') ?? '+ '}${before}${shown.join(' ')}\n`);
}

export async function runSimple(shell: Bash, command: SimpleCommand, run: Run): Promise<number> {
  const { assignments, redirections } = command;
  shell.substitutionExitCode = 0;
  const words: string[] = [];
  /** The arrays of `declare a=(...)` are filled once they have been declared. */
  const fillings: (() => void)[] = [];
  for (const word of command.words) {
    if (!('name' in word)) for (const text of await expandWords(shell, [word])) words.push(text);
    else if (word.items) {
      const items = await expandItems(shell, word);
      words.push(word.name);
      fillings.push(() => {
        const variable = shell.variables.find(word.name) ?? { flags: '' };
        const { flags } = variable;
        variable.flags = flags.replace('r', '');
        assignItems(shell, word, items);
        variable.flags = flags;
      });
    } else {
      const index = word.index ? `[${await expandText(shell, word.index)}]` : '';
      words.push(
        `${word.name}${index}${word.isAppend ? '+' : ''}=${await expandText(shell, word.value, true)}`,
      );
    }
  }
  if (words.length === 0) {
    for (const assignment of assignments) {
      await assign(shell, assignment);
      await trace(shell, [shell.variables.get(assignment.name) ?? ''], `${assignment.name}=`);
    }
    return withRedirections(shell, redirections, async () => shell.substitutionExitCode);
  }
  const { scopes } = shell.variables;
  const temporary: Scope = new Map();
  if (assignments.length > 0) scopes.push(temporary);
  try {
    for (const { name, value } of assignments)
      temporary.set(name, { value: await expandText(shell, value, true), flags: 'x' });
    await trace(shell, words);
    const exitCode = await withRedirections(
      shell,
      redirections,
      () => call(shell, words, run),
      words.join() === 'exec',
    );
    if (exitCode === 0) for (const fill of fillings) fill();
    shell.variables.set('_', words.at(-1)!);
    return exitCode;
  } finally {
    if (assignments.length > 0) scopes.splice(scopes.indexOf(temporary), 1);
  }
}
