import { fail } from '../../system/failure.ts';
import { parseOptions } from '../../system/options.ts';
import type { Bash } from '../bash.ts';
import { singleQuoted } from '../parameters.ts';
import { OPTION_LETTERS } from '../special-parameters.ts';
import type { BuiltIn } from './built-in.ts';

const SET_OPTIONS = [...OPTION_LETTERS.values(), 'pipefail'];
const SHELL_OPTIONS =
  'dotglob expand_aliases extglob failglob globstar inherit_errexit nocaseglob nocasematch nullglob'.split(
    ' ',
  );

function turn({ options }: Bash, name: string, isOn: boolean, known: readonly string[]): void {
  if (!known.includes(name)) fail(`Skep does not support the option ${name}. It has ${known.join(' ')}.`, 2);
  if (isOn) options.add(name);
  else options.delete(name);
}

/** Applies flags such as `-euo pipefail` and `+x`. Gives what follows them, and which of the caller's own letters came. */
export function setOptions(
  shell: Bash,
  args: readonly string[],
  own = '',
): { operands: string[]; others: string; hasEnd: boolean } {
  const operands = [...args];
  let others = '';
  while (/^[-+]/.test(operands[0] ?? '')) {
    const word = operands.shift()!;
    if (word === '--' || word === '-') return { operands, others, hasEnd: true };
    for (const letter of word.startsWith('--') ? [word.slice(1)] : word.slice(1)) {
      if (own.includes(letter)) others += letter;
      else
        turn(
          shell,
          (letter === 'o' ? operands.shift() : OPTION_LETTERS.get(letter)) ?? `-${letter}`,
          word.startsWith('-'),
          SET_OPTIONS,
        );
    }
  }
  return { operands, others, hasEnd: false };
}

function listed({ options }: Bash, names: readonly string[]): string {
  return names.map((name) => `${name.padEnd(15)}\t${options.has(name) ? 'on' : 'off'}\n`).join('');
}

export const SETTINGS: Record<string, BuiltIn> = {
  async set({ args, stdout }, shell) {
    const { variables } = shell;
    if (args.length === 0)
      return stdout.write(
        variables
          .names()
          .map((name) => `${name}=${singleQuoted(variables.get(name) ?? '')}\n`)
          .join(''),
      );
    if (args.join() === '-o') return stdout.write(listed(shell, SET_OPTIONS));
    const { operands, hasEnd } = setOptions(shell, args);
    if (operands.length > 0 || hasEnd) shell.positional = operands;
  },
  async shopt({ args, stdout }, shell) {
    const options = parseOptions(args, 's u q');
    const { operands } = options;
    if (options.has('s', 'u'))
      return operands.forEach((name) => turn(shell, name, options.has('s'), SHELL_OPTIONS));
    if (!options.has('q')) await stdout.write(listed(shell, operands.length > 0 ? operands : SHELL_OPTIONS));
    return Number(!operands.every((name) => shell.options.has(name)));
  },
  alias(process, { aliases }) {
    const { operands } = parseOptions(process.args, 'p');
    return process.each(operands.length > 0 ? operands : [...aliases.keys()].sort(), async (word) => {
      const [, name, text] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
      if (name) aliases.set(name, text!);
      else
        await process.stdout.write(
          `alias ${word}=${singleQuoted(aliases.get(word) ?? fail(`${word}: not found`))}\n`,
        );
    });
  },
  unalias(process, { aliases }) {
    const options = parseOptions(process.args, 'a');
    if (options.has('a')) aliases.clear();
    return process.each(options.operands, async (name) => aliases.delete(name) || fail(`${name}: not found`));
  },
  async umask({ args: [mask], stdout }) {
    if (mask === undefined) await stdout.write('0022\n');
    else if (!/^0*22$/.test(mask)) fail('Skep supports only the mask 022. Use chmod.');
  },
};
