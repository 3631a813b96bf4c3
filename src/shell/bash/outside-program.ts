import { INTERRUPTED_EXIT_CODE } from '../console.ts';
import type { Machine, ProgramCall } from '../machine.ts';
import { BrokenPipe } from '../system/failure.ts';
import type { Process } from '../system/process.ts';

/** Has the machine run `hive` or one of its like, with this process's streams. */
export async function outsideProgram(
  name: ProgramCall['name'],
  process: Process,
  machine: Machine,
  interrupt: AbortController,
): Promise<number> {
  const { args, environment, signal, stdin, stdout, stderr, launch } = process;
  const onTerminal = {
    stdin: stdin.isTerminal,
    stdout: stdout.isTerminal === true,
    stderr: stderr.isTerminal === true,
  };
  let innerShell = new AbortController();
  let onStop = (): void => undefined;
  const stopped = new Promise<void>((resolve) =>
    signal.addEventListener('abort', (onStop = () => resolve())),
  );
  await launch.system.disk.flushed();
  signal.throwIfAborted();
  const exitCode = await machine
    .runProgram(
      { name, args, directory: launch.directory, environment, onTerminal },
      {
        read: async (path) => (await process.open(path)).blob(),
        write: (stream, data) =>
          process[stream].write(data).then(
            () => true,
            (error: unknown) =>
              error instanceof BrokenPipe || signal.aborted ? false : Promise.reject(error),
          ),
        async runShell(line) {
          innerShell = new AbortController();
          const code = await process
            .spawn(['/bin/bash', '-c', line], { signal: AbortSignal.any([signal, innerShell.signal]) })
            .catch(() => INTERRUPTED_EXIT_CODE);
          await launch.system.disk.flushed();
          return code;
        },
        stopShell: async () => innerShell.abort(),
        stopped: () => stopped,
      },
    )
    .finally(() => signal.removeEventListener('abort', onStop));
  signal.throwIfAborted();
  // A client takes Ctrl+C for its statement. Unless it is at its prompt, that ends the script around it too.
  if (exitCode === INTERRUPTED_EXIT_CODE) interrupt.abort();
  signal.throwIfAborted();
  return exitCode;
}
