import { localConnection } from '../../connection/local/local-connection.ts';
import { openWorkspace } from '../../node/index.ts';
import { BashInterpreter } from '../bash/interpreter.ts';
import { type ShellConsole, type INTERRUPTED, Interrupts } from '../console.ts';
import { Shell } from '../shell.ts';

/** A shell on a fresh workspace whose clock stands still. `run` and `type` give what appeared on the screen. */
export async function openShell(settings = new Map<string, string>()) {
  const workspace = await openWorkspace({ clock: () => Date.UTC(2024, 2, 1, 9, 30) });
  const connection = await localConnection(workspace);
  const interrupts = new Interrupts();
  const typed: (string | typeof INTERRUPTED)[] = [];
  let screen = '';
  const console: ShellConsole = {
    print: async (text) => void (screen += text),
    printError: async (text) => void (screen += text),
    readTyped: () => console.readLine({ text: '' }),
    report: (message) => void (screen += `${message}\n`),
    async readLine({ text, secret }) {
      const line = typed.shift();
      if (line !== undefined) screen += `${text}${typeof line !== 'string' ? '^C' : secret ? '' : line}\n`;
      return line;
    },
    interruptible: (work) => interrupts.during(work),
  };
  const shell = new Shell({
    connection,
    console,
    interpreter: new BashInterpreter(),
    user: 'maria_dev',
    settings: async () => settings,
  });
  async function watch(work: () => Promise<unknown>) {
    screen = '';
    await work();
    return screen.replace(/[\d.]+ seconds/g, 'N seconds');
  }
  return {
    workspace,
    connection,
    interrupts,
    run: (script: string) => watch(() => shell.run(script)),
    type: (...lines: typeof typed) => watch(() => (typed.push(...lines), shell.converse())),
  };
}
