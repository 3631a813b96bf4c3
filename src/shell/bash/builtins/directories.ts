import { fail } from '../../system/failure.ts';
import { parseOptions } from '../../system/options.ts';
import type { Process } from '../../system/process.ts';
import type { Bash } from '../bash.ts';
import type { BuiltIn } from './built-in.ts';

async function enter({ files }: Process, shell: Bash, path: string): Promise<void> {
  if ((await files.require(path || '.')).kind === 'file') fail(`${path}: Not a directory`);
  shell.variables.set('OLDPWD', shell.directory);
  shell.variables.set('PWD', (shell.directory = files.absolute(path || '.')));
}

function printStack({ stdout }: Process, { directory, directoryStack, variables }: Bash): Promise<void> {
  const home = variables.get('HOME') ?? '/';
  const shown = [directory, ...directoryStack].map((path) =>
    `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path,
  );
  return stdout.write(`${shown.join(' ')}\n`);
}

export const DIRECTORIES: Record<string, BuiltIn> = {
  async cd(process, shell) {
    const [path = shell.variables.get('HOME') ?? '/', another] = parseOptions(process.args, 'L P').operands;
    if (another !== undefined) fail('too many arguments');
    await enter(
      process,
      shell,
      path === '-' ? (shell.variables.get('OLDPWD') ?? fail('OLDPWD not set')) : path,
    );
    if (path === '-') await process.stdout.write(`${shell.directory}\n`);
  },
  pwd: ({ args, stdout }, shell) => (parseOptions(args, 'L P'), stdout.write(`${shell.directory}\n`)),
  async pushd(process, shell) {
    const { directory, directoryStack } = shell;
    await enter(
      process,
      shell,
      parseOptions(process.args, '').operands[0] ?? directoryStack.shift() ?? fail('no other directory'),
    );
    directoryStack.unshift(directory);
    await printStack(process, shell);
  },
  async popd(process, shell) {
    parseOptions(process.args, '');
    await enter(process, shell, shell.directoryStack.shift() ?? fail('directory stack empty'));
    await printStack(process, shell);
  },
  dirs: (process, shell) => (parseOptions(process.args, ''), printStack(process, shell)),
};
