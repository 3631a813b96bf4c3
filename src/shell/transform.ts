import { localConnection } from '../connection/local/local-connection.ts';
import { executionError, type HiveError } from '../engine/errors.ts';
import { type ScriptTask, Workspace } from '../engine/running.ts';
import { MemoryStore } from '../engine/store.ts';
import { BufferedDisk } from './system/disk.ts';
import { baseName } from './system/file-system.ts';
import { type Launch, Process } from './system/process.ts';
import { Input, type Output, Pipe } from './system/streams.ts';
import { textOf } from './system/text.ts';
import { installedProgram, PROGRAM_NAMES } from './tools/catalog.ts';

const WORK_DIRECTORY = '/work';
const NOT_STARTED = [126, 127];
const KEPT_ERROR_CHARACTERS = 2000;

/** Hive's own splitting, with no shell: words end at spaces and at quotes, and nothing is expanded or escaped. */
export function splitCommand(command: string): string[] {
  return Array.from(
    command.matchAll(/'([^']*)'?|"([^"]*)"?|([^ '"]+)/g),
    (match) => match[1] ?? match[2] ?? match[3]!,
  ).filter(Boolean);
}

/** An added file is found by its name, whatever folder it is given with. */
function wordsOf(command: string, { files }: ScriptTask): string[] {
  const words = splitCommand(command).map((word, at) =>
    files.has(baseName(word)) && (at === 0 || /^[\w.:/-]*\//.test(word)) ? `./${baseName(word)}` : word,
  );
  // Hive would pass a `|` on as an argument. Before the name of a command, it can only mean a pipe.
  const isPipe = (at: number): boolean =>
    words[at] === '|' && (PROGRAM_NAMES.includes(words[at + 1]!) || files.has(baseName(words[at + 1] ?? '')));
  if (!words.some((_, at) => isPipe(at))) return words;
  return [
    'bash',
    '-c',
    words.map((_, at) => (isPipe(at) ? '|' : `"\${${at + 1}}"`)).join(' '),
    'bash',
    ...words,
  ];
}

/** Runs a command of TRANSFORM as the rows stream through it, on a disk of its own that holds only the added files. */
export async function* transform(
  command: string,
  input: AsyncIterable<Uint8Array>,
  task: ScriptTask,
): AsyncGenerator<Uint8Array> {
  const scratch = await localConnection(
    await Workspace.open({ store: new MemoryStore(), clock: Date.now, yieldToHost: task.checkpoint }),
  );
  const stop = new AbortController();
  const stopWith = (error: unknown): never => {
    stop.abort(error);
    throw error;
  };
  const rows = input[Symbol.asyncIterator]();
  const stdin = new Input(() => rows.next().then(({ done, value }) => (done ? undefined : value), stopWith));
  const stdout = new Pipe(stop.signal);
  let errors = '';
  const stderr: Output = {
    write: async (data) =>
      void (errors = (errors + textOf(await Input.of(data).bytes())).slice(-KEPT_ERROR_CHARACTERS)),
  };
  let lastBreath = 0;
  const launch: Launch = {
    system: {
      disk: new BufferedDisk(() => scratch.files),
      breathe: () =>
        Date.now() === lastBreath
          ? undefined
          : ((lastBreath = Date.now()), task.checkpoint().catch(stopWith)),
      program: installedProgram,
    },
    directory: WORK_DIRECTORY,
    environment: new Map([
      ['PATH', `/usr/bin:${WORK_DIRECTORY}`],
      ['HOME', WORK_DIRECTORY],
    ]),
    descriptors: new Map([stdin, stdout, stderr].entries()),
    signal: stop.signal,
    depth: 0,
  };
  let running: Promise<number> | undefined;
  try {
    const process = new Process(['hive'], launch);
    await process.files.makeDirectory(WORK_DIRECTORY, { parents: true });
    for (const [name, read] of task.files) {
      await process.files.write(name, await read());
      await process.files.setPermissions(name, { mode: 0o755 });
    }
    running = process.spawn(wordsOf(command, task)).finally(() => stdout.end());
    running.catch(() => undefined);
    yield* stdout.input;
    const exitCode = await running;
    // Hive fails on any exit code but 0, even grep's for no match.
    if (exitCode !== 0) throw failure(command, exitCode, errors);
  } finally {
    stop.abort();
    stdout.abandon();
    await running?.catch(() => undefined);
    await rows.return?.();
    await scratch.close();
  }
}

function failure(command: string, exitCode: number, stderr: string): HiveError {
  const [code, headline] = NOT_STARTED.includes(exitCode)
    ? [20000, 'Unable to initialize custom script']
    : [20003, 'An error occurred when trying to close the Operator running your custom script'];
  const advice = /not found|No such file/.test(stderr)
    ? '\nA script must first be added with ADD FILE. Hive starts no shell: for one, write bash -c "...".'
    : '';
  return executionError(`[Error ${code}]: ${headline} '${command}'`, {
    code,
    explanation: `${stderr.trim() || `The command ended with exit code ${exitCode}.`}${advice}`,
  });
}
