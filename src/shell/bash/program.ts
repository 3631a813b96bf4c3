import { fail, FileFailure } from '../system/failure.ts';
import type { Launch, Process } from '../system/process.ts';
import { Bash, EXPORTED_FUNCTION } from './bash.ts';
import { readScript } from './builtins/control.ts';
import { setOptions } from './builtins/settings.ts';
import { EXECUTOR, untilExit } from './execute.ts';
import { Parser } from './parser.ts';
import { Variables } from './variables.ts';

const OWN_VARIABLES = {
  BASH: '/bin/bash',
  BASH_VERSION: '5.2.0(1)-skep',
  IFS: ' \t\n',
  OPTIND: '1',
  OSTYPE: 'linux-gnu',
  UID: '1000',
  EUID: '1000',
};

/** A shell that knows only its environment. */
export function newBash(launch: Launch): Bash {
  const environment = [...launch.environment];
  const variables = Variables.of([
    ['PATH', '/usr/bin:/bin'],
    ...environment.filter(([name]) => !EXPORTED_FUNCTION.test(name)),
    ['PWD', launch.directory],
  ]);
  for (const [name, value] of Object.entries(OWN_VARIABLES)) variables.set(name, value);
  variables.setArray('BASH_VERSINFO', ['5', '2', '0']);
  const shell = new Bash(launch, variables, EXECUTOR);
  for (const [name, source] of environment) {
    const line = EXPORTED_FUNCTION.test(name) ? new Parser(source).next() : undefined;
    const definition = line?.kind === 'list' ? line.commands[0] : undefined;
    if (definition?.kind === 'function')
      shell.functions.set(definition.name, { ...definition, isExported: true });
  }
  return shell;
}

/** `bash` and `sh` */
export async function bash(process: Process): Promise<number> {
  process.troubleCode = 2;
  if (process.args[0] === '--version')
    return process.stdout.write(`bash, version ${OWN_VARIABLES.BASH_VERSION}\n`).then(() => 0);
  const shell = newBash(process.launch);
  const { operands, others } = setOptions(
    shell,
    process.args.filter((word) => !/^--(login|norc|noprofile)$/.test(word)),
    'csl',
  );
  let text: string;
  if (others.includes('c')) {
    text = operands.shift() ?? fail('-c: option requires an argument');
    shell.name = operands.shift() ?? process.name;
  } else if (others.includes('s') || operands.length === 0) {
    if (process.stdin.isTerminal) return process.stderr.write('You are in bash already.\n').then(() => 0);
    text = await process.stdin.text();
  } else {
    shell.name = operands.shift()!;
    shell.frames = [{ name: 'main', file: shell.name, line: 0 }];
    text = await readScript(process, shell.name).catch((error: unknown) =>
      error instanceof FileFailure ? fail(error.message, 127) : Promise.reject(error),
    );
  }
  shell.positional = operands;
  return untilExit(shell, () => EXECUTOR.runText(shell, text));
}
