import type { LocalConnection } from '../../connection/connection.ts';
import { withoutPasswords } from '../../connection/passwords.ts';
import { INTERRUPTED_EXIT_CODE } from '../../shell/console.ts';
import type { Interpreter, ShellState } from '../../shell/machine.ts';
import type { ShellOptions } from '../../shell/shell.ts';
import type { Action } from '../formats/submission.ts';
import { changesMadeBy, type Method } from './calls.ts';
import type { Entry } from './journal.ts';
import { type Recorder, recording } from './recording.ts';

/** The ways in which a running command asks the student for something. */
const ASKING = new Set<unknown>(['readLine', 'readTyped', 'edit']);

/** Variables that every command sets. */
const PASSING = new Set(['_', 'PIPESTATUS']);

interface RunningLine {
  readonly id: string;
  /** The statements and file calls that it has made. Absent once they are recorded in its place. */
  effects?: Entry[];
}

/**
 * Records a shell's command lines, so that `sed 1d a > b` is run again on other data. A line that asks for input
 * (Beeline's prompt, nano) or is interrupted cannot be run again, so its statements and file calls are recorded instead.
 */
export function recordingShell(inner: LocalConnection, outer: Recorder, options: ShellOptions): ShellOptions {
  const { journal } = outer;
  const { console, interpreter } = options;
  const terminal = journal.now();
  let current: RunningLine | undefined;

  async function recordEffects(): Promise<void> {
    const line = current;
    const effects = line?.effects;
    if (!effects) return;
    line.effects = undefined;
    await journal.remove(line.id);
    for (const entry of effects) await journal.save(entry);
  }

  const run: Interpreter['run'] = async (commandLine, state, machine, signal) => {
    const [id, effects, before] = [journal.now(), [] as Entry[], lastingPartOf(state)];
    const action: Action = {
      kind: 'shell',
      id,
      terminal,
      user: options.user,
      directory: state.directory,
      settings: [...(await options.settings())],
      text: withoutPasswords(commandLine.text),
      changes: [],
    };
    // It is saved first, in case the page is closed while it runs.
    await journal.save({ moment: id, action });
    current = { id, effects };
    let after = state;
    try {
      const changes = await changesMadeBy(inner, async () => {
        after = await interpreter.run(commandLine, state, machine, signal);
      });
      const isInterrupted = signal.aborted || after.exitCode === INTERRUPTED_EXIT_CODE;
      if (isInterrupted || action.text !== commandLine.text) await recordEffects();
      const isInert = changes.length === 0 && !effects.some(isWrite) && lastingPartOf(after) === before;
      if (current.effects) await journal.save({ moment: id, action: { ...action, changes, isInert } });
    } catch (error) {
      await recordEffects();
      throw error;
    } finally {
      current = undefined;
    }
    await outer.afterWork();
    return after;
  };

  return {
    ...options,
    interpreter: {
      isComplete: (text) => interpreter.isComplete(text),
      commandNames: () => interpreter.commandNames(),
      run,
    },
    console: new Proxy(console, {
      get(_, key) {
        const method = (Reflect.get(console, key) as Method | undefined)?.bind(console);
        if (!method || !ASKING.has(key)) return method;
        return (...args: unknown[]) => recordEffects().then(() => method(...args));
      },
    }),
    connection: recording(inner, {
      ...outer,
      line: () => current?.id,
      async record(action) {
        if (current?.effects) current.effects.push({ moment: journal.now(), action });
        else await outer.record(action);
      },
      afterWork: async () => (current?.effects ? undefined : outer.afterWork()),
    }),
  };
}

/** Whether `hdfs dfs` or a statement wrote anything shows in the undo history. */
function isWrite({ action }: Entry): boolean {
  return action.kind === 'gap' || (action.kind === 'call' && action.method !== 'files.dfs');
}

function lastingPartOf(state: ShellState): string {
  return JSON.stringify({ ...state, exitCode: 0 }, (_key, value: unknown) => {
    if (value instanceof Map) return [...value].filter(([name]) => !PASSING.has(name));
    return value instanceof Set ? [...value] : value;
  });
}
