import { fail } from '../../system/failure.ts';
import { parseOptions } from '../../system/options.ts';
import { echo, formatted } from '../../tools/printing.ts';
import { calculate } from '../arithmetic.ts';
import { assignText } from '../assign.ts';
import type { Bash } from '../bash.ts';
import { test } from '../conditions.ts';
import { singleQuoted } from '../parameters.ts';
import type { BuiltIn } from './built-in.ts';
import { CONTROL } from './control.ts';
import { DECLARATIONS } from './declarations.ts';
import { DIRECTORIES } from './directories.ts';
import { READING } from './reading.ts';
import { SETTINGS } from './settings.ts';

const KEYWORDS =
  'if then else elif fi case esac for select while until do done in function time { } ! [[ ]]'.split(' ');

/** What a command's name stands for, in the words of `type -t`, `command -v` and `type`. */
async function identify(
  shell: Bash,
  name: string,
): Promise<[kind: string, short: string, long: string] | undefined> {
  const [alias, definition] = [shell.aliases.get(name), shell.functions.get(name)];
  if (alias !== undefined) return ['alias', `alias ${name}=${singleQuoted(alias)}`, `aliased to \`${alias}'`];
  if (KEYWORDS.includes(name)) return ['keyword', name, 'a shell keyword'];
  if (definition) return ['function', name, `a function\n${definition.source}`];
  if (BUILT_INS.has(name)) return ['builtin', name, 'a shell builtin'];
  const found = await shell.process().locate(name);
  return found && ['file', found.path, found.path];
}

const OTHERS: Record<string, BuiltIn> = {
  ':': async () => 0,
  true: async () => 0,
  false: async () => 1,
  echo,
  async printf(process, shell) {
    const options = parseOptions(process.args, 'v=', { stopAtOperand: true });
    const text = await formatted(process, options.operands);
    if (options.has('v')) assignText(shell, options.value('v')!, text);
    else await process.stdout.write(text);
  },
  test: async ({ args }, shell) => Number(!(await test(shell, args))),
  '[': async ({ args }, shell) =>
    args.at(-1) === ']' ? Number(!(await test(shell, args.slice(0, -1)))) : fail("missing `]'", 2),
  let: async ({ args }, shell) => Number(!args.map((text) => calculate(shell, text)).at(-1)),
  builtin: ({ args }, shell) =>
    BUILT_INS.has(args[0]!) ? shell.executor.runWords(shell, args) : fail(`${args[0]}: not a shell builtin`),
  async command({ args, stdout }, shell) {
    const options = parseOptions(args, 'v V p', { stopAtOperand: true });
    if (!options.has('v', 'V'))
      return options.operands.length > 0 ? shell.executor.runWords(shell, options.operands) : 0;
    let exitCode = 1;
    for (const name of options.operands) {
      const [, short, long] = (await identify(shell, name)) ?? [];
      if (short)
        exitCode = await stdout.write(options.has('v') ? `${short}\n` : `${name} is ${long}\n`).then(() => 0);
    }
    return exitCode;
  },
  async type(process, shell) {
    const options = parseOptions(process.args, 't p|P');
    await process.each(options.operands, async (name) => {
      const [kind, short, long] =
        (await identify(shell, name)) ?? (options.has('t', 'p') ? [] : fail(`${name}: not found`));
      if (!kind) process.exitCode = 1;
      else
        await process.stdout.write(
          `${options.has('t') ? kind : options.has('p') ? short : `${name} is ${long}`}\n`,
        );
    });
  },
  hash: (process, shell) =>
    process.each(
      parseOptions(process.args, 'r').operands,
      async (name) => (await identify(shell, name)) ?? fail(`${name}: not found`),
    ),
  async history({ args, stdout }, shell) {
    const [count] = parseOptions(args, '').operands;
    const lines = shell.history.map((line, at) => `${String(at + 1).padStart(5)}  ${line}\n`);
    await stdout.write(lines.slice(-Number(count ?? 0)).join(''));
  },
};

export const BUILT_INS = new Map(
  Object.entries({ ...CONTROL, ...DECLARATIONS, ...DIRECTORIES, ...READING, ...SETTINGS, ...OTHERS }),
);
