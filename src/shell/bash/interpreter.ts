import {
  Bash,
  type Command,
  defineCommand,
  getCommandNames,
  InMemoryFs,
  MountableFs,
} from 'just-bash/browser';
import type { Interpreter, Machine, ShellState } from '../machine.ts';
import { OWN_COMMAND_NAMES, ownCommands } from './commands.ts';
import { blobOf, LocalDisk } from './local-disk.ts';
import { BASH_OPTIONS } from './options.ts';
import { attachToScreen, ERROR_SCREEN, SCREEN, takeOutlet } from './outlets.ts';
import { readAsText } from './read-text.ts';
import { nodesOf, parse, type Statement } from './syntax.ts';

const BUILT_INS = ['cd', 'exit', 'export', 'read', 'set', 'source', 'test', 'unset'];

/** Variables that the interpreter keeps for itself. */
const OWN_VARIABLE = /^(\W.*|\d+|SHELLOPTS|BASHOPTS)$/;

/** The parser's words for a script that has only stopped early. */
const NEEDS_MORE =
  /unexpected EOF|unterminated|Expected \S+, got EOF|unexpected end of file|`(fi|done|esac|\})'/i;

/** `/dev`: what is written to the screens is shown, and the rest is dropped. */
class Devices extends InMemoryFs {
  readonly #machine: Machine;

  constructor(machine: Machine) {
    super({ '/null': '', '/tty': '', '/console': '' });
    this.#machine = machine;
  }

  override writeFile(...args: Parameters<InMemoryFs['writeFile']>): Promise<void> {
    return this.appendFile(...args);
  }

  override async appendFile(
    ...[name, content, encoding]: Parameters<InMemoryFs['appendFile']>
  ): Promise<void> {
    if (content.length === 0) return;
    const text = await blobOf(content, encoding).text();
    if (`/dev${name}` === SCREEN) await this.#machine.print(text);
    if (`/dev${name}` === ERROR_SCREEN) await this.#machine.printError(text);
  }
}

function commandNames(): string[] {
  return [...getCommandNames(), ...OWN_COMMAND_NAMES];
}

function fileSystem(disk: LocalDisk, machine: Machine): MountableFs {
  const programs = new InMemoryFs(
    Object.fromEntries(commandNames().map((name) => [`/${name}`, { content: '', mode: 0o755 }])),
  );
  return new MountableFs({
    base: disk,
    mounts: [
      { mountPoint: '/bin', filesystem: programs },
      { mountPoint: '/usr/bin', filesystem: programs },
      { mountPoint: '/dev', filesystem: new Devices(machine) },
    ],
  });
}

/** just-bash starts each script afresh, so the functions and `$?` of the last are put back first. */
function prelude({ functions, exitCode }: ShellState): Statement[] {
  return parse(['shopt -s expand_aliases', ...functions.values(), `(exit ${exitCode})`].join('\n'))
    .statements;
}

function functionsIn(script: string): [name: string, source: string][] {
  return parse(script).statements.flatMap(({ pipelines, sourceText }) => {
    const command = pipelines[0]?.commands[0];
    return command?.type === 'FunctionDef' && sourceText
      ? [[command.name, sourceText] as [string, string]]
      : [];
  });
}

async function run(
  script: string,
  state: ShellState,
  machine: Machine,
  signal?: AbortSignal,
): Promise<ShellState> {
  const disk = new LocalDisk(machine.disk);
  /** For the next script that is parsed: this one, or that of a `bash` whose output is the screen. */
  let onScreen = true;
  let opening = prelude(state);
  const nestedShell = (name: string): Command =>
    defineCommand(name, (marked, { origCommand }) => {
      const { outlet, args } = takeOutlet(marked);
      onScreen = outlet.isTerminal === true;
      return origCommand!(args).finally(() => (onScreen = false));
    });
  const bash = new Bash({
    ...BASH_OPTIONS,
    fs: fileSystem(disk, machine),
    cwd: state.directory,
    env: Object.fromEntries(state.variables),
    customCommands: [...ownCommands(machine, disk), nestedShell('bash'), nestedShell('sh')],
  });
  bash.registerTransformPlugin({
    name: 'terminal',
    transform({ ast }) {
      if (onScreen) attachToScreen(ast.statements);
      const statements = [...opening, ...ast.statements];
      [onScreen, opening] = [false, []];
      return { ast: { ...ast, statements } };
    },
  });
  readAsText(bash);
  const { stdout, stderr, exitCode, env } = await bash.exec(script, { rawScript: true, signal });
  if (signal?.aborted) return state;
  if (stdout) await machine.print(stdout);
  if (stderr) await machine.printError(stderr);
  // A script that could not be parsed has not run.
  if (onScreen) return { ...state, exitCode };
  return {
    directory: env.PWD ?? state.directory,
    variables: new Map(Object.entries(env).filter(([name]) => !OWN_VARIABLE.test(name))),
    functions: new Map([...state.functions, ...functionsIn(script)]),
    exitCode,
  };
}

function isComplete(script: string): boolean {
  try {
    const isOpenHereDocument = [...nodesOf(parse(script))].some(
      (node) => 'terminated' in node && !node.terminated,
    );
    // After a backslash, a pipe, `&&` or `||`, one more line becomes part of the same statement.
    const goesOn =
      /[\\|&]\s*$/.test(script) &&
      parse(`${script}\n:`).statements.length === parse(script).statements.length;
    return !isOpenHereDocument && !goesOn;
  } catch (error) {
    return !NEEDS_MORE.test((error as Error).message);
  }
}

/** just-bash, in this thread. */
export const bashInterpreter: Interpreter = {
  run,
  isComplete: async (script) => isComplete(script),
  commandNames: async () => [...commandNames(), ...BUILT_INS],
};
