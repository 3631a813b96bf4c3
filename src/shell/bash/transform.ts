import { Bash, defineCommand, InMemoryFs } from 'just-bash/browser';
import { executionError, type HiveError } from '../../engine/errors.ts';
import type { ScriptTask } from '../../engine/running.ts';
import { decodeUtf8, joinBytes } from '../../engine/values.ts';
import { mendedCommands } from './mended-commands.ts';
import { absentCommands, BASH_OPTIONS, MAX_PIPE_BYTES } from './options.ts';
import { readAsText } from './read-text.ts';
import { type Command, nodesOf, parse } from './syntax.ts';

const WORK_DIRECTORY = '/work';
const [INPUT, OUTPUT] = ['/tmp/rows-in', '/tmp/rows-out'];
const NOT_STARTED = [126, 127];
const SHELLS = /^(ba|da|k|z)?sh$/;

/** Runs a command of TRANSFORM once, on all the rows, in a directory that holds only the added files. */
export async function transform(
  command: string,
  input: AsyncIterable<Uint8Array>,
  task: ScriptTask,
): Promise<Uint8Array> {
  const fs = new InMemoryFs({}, { maxTotalBytes: 4 * MAX_PIPE_BYTES });
  const bash = new Bash({
    ...BASH_OPTIONS,
    fs,
    cwd: WORK_DIRECTORY,
    customCommands: [...mendedCommands(), ...absentCommands()],
  });
  readAsText(bash);
  await fs.mkdir(WORK_DIRECTORY, { recursive: true });
  const scripts = new Map<string, string>();
  for (const [name, read] of task.files) {
    const bytes = await read();
    await fs.writeFile(`${WORK_DIRECTORY}/${name}`, bytes);
    scripts.set(name, launcher(name, decodeUtf8(bytes.subarray(0, 200))));
  }
  await fs.writeFile(INPUT, await gather(input));
  const line = command.replace(/^\s*(?:\.\/)?(\S+)/, (typed, name: string) => scripts.get(name) ?? typed);
  const signal = listenInLoops(bash, task);
  const { exitCode, stderr } = await bash.exec(`{ ${line}\n} <${INPUT} >${OUTPUT}`, {
    rawScript: true,
    signal,
  });
  signal.throwIfAborted();
  // Hive fails on any exit code but 0, even grep's for no match.
  if (exitCode !== 0) throw failure(command, exitCode, stderr);
  return fs.readFileBuffer(OUTPUT);
}

/** How an added script is started: by what its `#!` line or its name says. */
function launcher(name: string, start: string): string {
  const [, program = name.endsWith('.py') ? 'python' : 'bash', flags = ''] =
    /^#!\s*\S*?(?:env\s+)?([\w.]+)(?:[ \t]+(-.*))?[ \t]*\r?\n/.exec(start) ?? [];
  const path = `'./${name.replaceAll("'", "'\\''")}'`;
  return SHELLS.test(program) ? `bash ${path}` : `${program} ${flags} ${path}`;
}

async function gather(input: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of input) {
    size += piece.length;
    if (size > MAX_PIPE_BYTES) {
      throw executionError(`TRANSFORM takes at most ${MAX_PIPE_BYTES >> 20} MB of rows`, {
        explanation: 'Filter the rows first, or give the command fewer columns.',
      });
    }
    pieces.push(piece);
  }
  return joinBytes(pieces);
}

/** The interpreter never lets the host breathe, so each turn of a loop is made to listen for Stop. */
function listenInLoops(bash: Bash, { checkpoint }: ScriptTask): AbortSignal {
  const stop = new AbortController();
  bash.registerCommand(
    defineCommand('skep_listen', async ([exitCode]) => {
      await checkpoint().catch((error: unknown) => stop.abort(error));
      return { stdout: '', stderr: '', exitCode: Number(exitCode) };
    }),
  );
  bash.registerTransformPlugin({
    name: 'listen-in-loops',
    transform({ ast }) {
      for (const node of [...nodesOf(ast)] as Command[])
        if (node.type === 'While' || node.type === 'Until')
          node.condition.unshift(...parse('skep_listen $?').statements);
      return { ast };
    },
  });
  return stop.signal;
}

function failure(command: string, exitCode: number, stderr: string): HiveError {
  const [code, headline] = NOT_STARTED.includes(exitCode)
    ? [20000, 'Unable to initialize custom script']
    : [20003, 'An error occurred when trying to close the Operator running your custom script'];
  const advice = /not found|No such file/.test(stderr) ? '\nA script must first be added with ADD FILE.' : '';
  return executionError(`[Error ${code}]: ${headline} '${command}'`, {
    code,
    explanation: `${stderr.trim().slice(0, 1000) || `The command ended with exit code ${exitCode}.`}${advice}`,
  });
}
