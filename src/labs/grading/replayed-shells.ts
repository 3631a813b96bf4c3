import type { LocalConnection } from '../../connection/connection.ts';
import type { Queries } from '../../connection/queries.ts';
import type { ScriptedShell } from '../../shell/api.ts';
import type { ShellConnection } from '../../shell/shell.ts';
import type { Action } from '../formats/submission.ts';

/** A command line may run several statements, so it gets the time of this many. */
const STATEMENTS_PER_LINE = 2;

type Line = Extract<Action, { kind: 'shell' }>;

/** The Terminal's shell, once for each that the student opened. Its code is loaded only if there was one. */
export class ReplayedShells {
  readonly #connection: ShellConnection;
  readonly #seconds: number;
  readonly #shells = new Map<string, ScriptedShell>();
  #running!: { readonly line: Line; readonly execute: Queries['execute'] };

  constructor(connection: LocalConnection, statementSeconds: number) {
    this.#seconds = statementSeconds * STATEMENTS_PER_LINE;
    this.#connection = {
      ...connection,
      queries: { ...connection.queries, execute: (...args) => this.#running.execute(...args) },
      adaptShell: (options) => ({ ...options, settings: async () => new Map(this.#running.line.settings) }),
    };
  }

  /** Its statements go to `execute`. Gives the last line of its errors, if it fails with any. */
  async run(line: Line, execute: Queries['execute']): Promise<string | undefined> {
    this.#running = { line, execute };
    const shell = await this.#shellFor(line);
    // A line that was not recorded, such as `cd data; beeline`, may have changed the directory.
    const directory = `'${line.directory.replaceAll("'", "'\\''")}'`;
    await shell.run(`[ "$PWD" = ${directory} ] || cd ${directory}`);
    const signal = AbortSignal.timeout(Math.ceil(this.#seconds * 1000));
    const { exitCode, stderr } = await shell.run(line.text, { signal });
    if (signal.aborted) return `The command was stopped after ${this.#seconds} s.`;
    return exitCode === 0 ? undefined : stderr.trim().split('\n').at(-1);
  }

  async #shellFor({ terminal, user }: Line): Promise<ScriptedShell> {
    const { openScriptedShell } = await import('../../shell/scripted-shell.ts');
    if (!this.#shells.has(terminal))
      this.#shells.set(terminal, await openScriptedShell(this.#connection, user));
    return this.#shells.get(terminal)!;
  }
}
