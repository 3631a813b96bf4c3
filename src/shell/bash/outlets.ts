import { lineCountOf } from '../lines.ts';
import { type Outlet, PROGRAMS } from '../machine.ts';
import { type Command, literalOf, nameOf, type SimpleCommand, type Statement, wordOf } from './syntax.ts';

// just-bash hands over a script's output only at its end, with standard error apart. So that output appears
// as it is made, and in order, each command that would print on the screen is redirected to these devices.
export const [SCREEN, ERROR_SCREEN] = ['/dev/tty', '/dev/console'];

/** These are told their outlet, in a first argument that no keyboard types. */
const OUTLET_TAKERS = new Set<string | undefined>([...PROGRAMS, 'cat', 'bash', 'sh']);
const OUTLET_MARK = '\uE000';

export function takeOutlet([first, ...rest]: readonly string[]): { outlet: Outlet; args: string[] } {
  if (!first?.startsWith(OUTLET_MARK))
    return { outlet: {}, args: first === undefined ? [] : [first, ...rest] };
  return { outlet: JSON.parse(first.slice(1)) as Outlet, args: rest };
}

/** For statements whose output belongs on the screen. */
export function attachToScreen(statements: readonly Statement[]): void {
  for (const pipeline of statements.flatMap(({ pipelines }) => pipelines)) {
    // From here on the script decides where its output goes.
    if (pipeline.commands.some((command) => nameOf(command) === 'exec')) return;
    pipeline.commands.forEach((command, index) => {
      const next = pipeline.commands[index + 1];
      if (command.type === 'FunctionDef' || pipeline.pipeStderr?.[index]) return;
      if (next) attachToPipe(command, next);
      else attachLast(command);
    });
  }
}

function attachToPipe(command: Command, next: Command): void {
  if (command.type !== 'SimpleCommand' || !command.name) return;
  const args =
    next.type === 'SimpleCommand' && nameOf(next) === 'head' ? next.args.map(literalOf) : undefined;
  const head = args?.every((arg) => arg !== undefined) ? lineCountOf(args) : undefined;
  if (head?.files.length === 0 && !redirectsOutput(command)) tell(command, { lineLimit: head.count });
  command.redirections.unshift(redirection(2, ERROR_SCREEN));
}

function attachLast(command: Exclude<Command, { type: 'FunctionDef' }>): void {
  const bodies = bodiesOf(command);
  if (bodies && !redirectsOutput(command)) return bodies.forEach(attachToScreen);
  if (command.type === 'SimpleCommand') {
    if (!command.name) return;
    runScriptByBash(command);
    if (!redirectsOutput(command)) tell(command, { isTerminal: true });
  }
  command.redirections.unshift(redirection(2, ERROR_SCREEN), redirection(1, SCREEN));
}

function bodiesOf(command: Command): Statement[][] | undefined {
  switch (command.type) {
    case 'If':
      return [...command.clauses.flatMap(({ condition, body }) => [condition, body]), command.elseBody ?? []];
    case 'Case':
      return command.items.map(({ body }) => body);
    case 'For':
    case 'CStyleFor':
    case 'While':
    case 'Until':
    case 'Subshell':
    case 'Group':
      return [command.body];
    default:
      return undefined;
  }
}

/** `./lab.sh` becomes `bash ./lab.sh`, whose statements can be attached in turn. A dropped script needs no chmod. */
function runScriptByBash(command: SimpleCommand): void {
  if (!/\/.*\.sh$/.test(nameOf(command) ?? '')) return;
  command.args.unshift(command.name!);
  command.name = wordOf('bash');
}

function tell(command: SimpleCommand, outlet: Outlet): void {
  if (OUTLET_TAKERS.has(nameOf(command))) command.args.unshift(wordOf(OUTLET_MARK + JSON.stringify(outlet)));
}

function redirectsOutput({ redirections }: Command): boolean {
  return redirections.some(({ operator }) => operator.includes('>'));
}

function redirection(fd: number, path: string): SimpleCommand['redirections'][number] {
  return { type: 'Redirection', fd, operator: '>>', target: wordOf(path) };
}
