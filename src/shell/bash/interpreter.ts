import { INTERRUPTED_EXIT_CODE } from '../console.ts';
import { type CommandLine, type Interpreter, type Machine, PROGRAMS, type ShellState } from '../machine.ts';
import { BufferedDisk } from '../system/disk.ts';
import type { System } from '../system/process.ts';
import { Input, type Output } from '../system/streams.ts';
import { bytesOf } from '../system/text.ts';
import { ADVICE } from '../tools/advice.ts';
import { installedProgram, PROGRAM_NAMES } from '../tools/catalog.ts';
import type { Bash } from './bash.ts';
import { BUILT_INS } from './builtins/built-ins.ts';
import { EXECUTOR, untilExit } from './execute.ts';
import { outsideProgram } from './outside-program.ts';
import { Parser } from './parser.ts';
import { newBash } from './program.ts';
import { ParseError } from './syntax.ts';

const MILLISECONDS_BETWEEN_BREATHS = 30;

/** A login's bash, in this thread. */
export class BashInterpreter implements Interpreter {
  #shell?: Bash;
  #machine!: Machine;
  #interrupt = new AbortController();
  #isNextLineHidden = false;
  #lastBreath = 0;

  async isComplete(text: string): Promise<boolean> {
    const parser = new Parser(`${text}\n`);
    try {
      parser.script();
      return !parser.hasOpenHereDocument;
    } catch (error) {
      return !(error instanceof ParseError && error.needsMore);
    }
  }

  async commandNames(): Promise<string[]> {
    return [...new Set([...PROGRAMS, ...PROGRAM_NAMES, ...BUILT_INS.keys()])];
  }

  async run(
    line: CommandLine,
    state: ShellState,
    machine: Machine,
    signal: AbortSignal,
  ): Promise<ShellState> {
    this.#machine = machine;
    this.#interrupt = new AbortController();
    const shell = (this.#shell ??= this.#logIn(state, line.hasTerminal));
    const stop = (shell.signal = AbortSignal.any([signal, this.#interrupt.signal]));
    const { descriptors } = shell;
    shell.history = line.history;
    let hasExited = true;
    try {
      shell.exitCode = await EXECUTOR.runText(shell, line.text);
      hasExited = false;
    } catch (error) {
      if (stop.aborted) shell.exitCode = INTERRUPTED_EXIT_CODE;
      else
        shell.exitCode = await untilExit(shell, () => Promise.reject(error)).catch(
          () => INTERRUPTED_EXIT_CODE,
        );
    }
    if (hasExited && !stop.aborted) {
      // There is nothing to log out to, so the login goes on, without what would end its next line too.
      shell.traps.clear();
      shell.options.delete('errexit');
      shell.descriptors = descriptors;
    }
    await shell.system.disk.flushed().catch(async (error: Error) => {
      shell.exitCode = 1;
      await machine.print('stderr', bytesOf(`bash: ${error.message}\n`));
    });
    const { directory, functions, aliases, options, exitCode, variables } = shell;
    return { directory, functions, aliases, options, exitCode, variables: variables.scopes[0]! };
  }

  #logIn({ variables, ...state }: ShellState, isTerminal: boolean): Bash {
    const keyboard = isTerminal ? new Input(() => this.#readTyped(), { isTerminal }) : Input.of('');
    const [stdout, stderr] = [this.#screen('stdout', isTerminal), this.#screen('stderr', isTerminal)];
    const system: System = {
      disk: new BufferedDisk(() => this.#machine.disk),
      terminal: { input: keyboard, output: stdout, hideNextLine: () => void (this.#isNextLineHidden = true) },
      breathe: () => this.#breathe(),
      program: (name) => {
        if (name === 'help')
          return Promise.resolve(async (process) =>
            process.stdout.write(
              `${(await this.commandNames())
                .filter((each) => !ADVICE.has(each))
                .sort()
                .join(' ')}\n`,
            ),
          );
        const outside = PROGRAMS.find((program) => program === name);
        return outside
          ? Promise.resolve((process) => outsideProgram(outside, process, this.#machine, this.#interrupt))
          : installedProgram(name);
      },
    };
    const descriptors = new Map([keyboard, stdout, stderr].entries());
    const shell = newBash({
      system,
      directory: state.directory,
      environment: new Map(),
      descriptors,
      signal: this.#interrupt.signal,
      depth: 0,
    });
    for (const [name, variable] of variables) shell.variables.scopes[0]!.set(name, variable);
    return Object.assign(shell, state, { isInteractive: true });
  }

  #screen(stream: 'stdout' | 'stderr', isTerminal: boolean): Output {
    return {
      isTerminal,
      write: async (data) => {
        if (!(data instanceof Blob))
          return this.#machine.print(stream, typeof data === 'string' ? bytesOf(data) : data);
        const { signal } = this.#shell!;
        for await (const bytes of Input.of(data, () =>
          signal.aborted ? Promise.reject(signal.reason) : undefined,
        ))
          await this.#machine.print(stream, bytes);
      },
    };
  }

  async #readTyped(): Promise<Uint8Array | undefined> {
    await this.#shell!.system.disk.flushed();
    const isSecret = this.#isNextLineHidden;
    this.#isNextLineHidden = false;
    const line = await this.#machine.readTyped(isSecret);
    if (line === false) this.#interrupt.abort();
    this.#interrupt.signal.throwIfAborted();
    return typeof line === 'string' ? bytesOf(`${line}\n`) : undefined;
  }

  #breathe(): Promise<void> | undefined {
    if (Date.now() - this.#lastBreath < MILLISECONDS_BETWEEN_BREATHS) return undefined;
    return new Promise((resolve) => setTimeout(resolve)).then(() => void (this.#lastBreath = Date.now()));
  }
}
