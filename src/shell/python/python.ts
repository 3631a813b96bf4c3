import { fail } from '../system/failure.ts';
import type { Process } from '../system/process.ts';
import { MAX_HELD_BYTES } from '../system/streams.ts';
import type { PythonJob, Report } from './protocol.ts';
import { runInThread, Sources } from './thread.ts';

const MAX_MEMORY_BYTES = 1 << 30;
const CHECKPOINT_MILLISECONDS = 50;

type Ending = Report & { readonly kind: 'exit' };

/**
 * `python3` and `python2` mean that language, and `python` runs a script as the one that it is written in.
 *
 * A thread cannot wait for the keyboard without SharedArrayBuffer, which plain http lacks. So a script that wants a
 * line is ended, and run again, silently, with all the lines typed so far. It has changed no file by then, and its
 * random numbers are the same.
 */
export async function python(process: Process): Promise<number> {
  const { name, args, stdin, stdout, launch } = process;
  const input = stdin.isTerminal ? undefined : await stdin.blob();
  const sources = new Sources();
  const typed: Blob[] = [];
  const job = {
    name,
    args,
    directory: launch.directory,
    environment: Object.fromEntries(process.environment),
    seed: Math.floor(Math.random() * 2 ** 53),
    isTerminal: stdout.isTerminal === true,
    maxMemoryBytes: MAX_MEMORY_BYTES,
    maxWrittenBytes: MAX_HELD_BYTES,
    disk: await listDisk(process, sources),
    input: input && sources.addBlob(input),
  };
  // TRANSFORM learns of Stop only at a checkpoint, which then aborts the signal.
  const watch = setInterval(
    () => void (async () => process.checkpoint())().catch(() => undefined),
    CHECKPOINT_MILLISECONDS,
  );
  try {
    for (;;) {
      const lines = input ? undefined : typed.map((line) => sources.addBlob(line));
      const ending = await runOnce({ ...job, typed: lines }, sources, process);
      if (ending) {
        // A loop such as `while read` may be sharing the input.
        if (input) stdin.unread(new Uint8Array(await input.slice(ending.inputRead).arrayBuffer()));
        return ending.exitCode;
      }
      typed.push(new Blob([((await stdin.read()) ?? '') as BlobPart]));
    }
  } finally {
    clearInterval(watch);
  }
}

async function listDisk({ files }: Process, sources: Sources): Promise<PythonJob['disk']> {
  const entries: PythonJob['disk'][number][] = [];
  for await (const [path, { kind, mode, modified, size }] of files.walk('/')) {
    const content =
      kind === 'file' ? sources.add(size, async () => (await files.open(path)).blob()) : undefined;
    entries.push({ path, mode, modified, content });
  }
  return entries;
}

/** Nothing if the script wants another line. */
async function runOnce(
  job: Omit<PythonJob, 'runtime'>,
  sources: Sources,
  { files, stdout, stderr, signal }: Process,
): Promise<Ending | undefined> {
  let warning = '';
  for await (const report of runInThread(job, sources, signal)) {
    switch (report.kind) {
      case 'stdout':
        await stdout.write(report.bytes);
        break;
      case 'stderr':
        await stderr.write(report.bytes);
        break;
      case 'file':
        // Python has `/tmp` even if the disk does not.
        await files.makeDirectory(`${report.path}/..`, { parents: true });
        await files.write(report.path, report.bytes);
        break;
      case 'directory':
        await files.makeDirectory(report.path, { parents: true });
        break;
      case 'mode':
        await files.setPermissions(report.path, { mode: report.mode });
        break;
      case 'removed':
        if (await files.stat(report.path)) await files.remove(report.path);
        break;
      case 'warning':
        warning ||= `\n${report.text}`;
        break;
      case 'failed':
        return fail(`the interpreter has ended unexpectedly: ${report.text}${warning}`);
      case 'exit':
        return report;
      default:
        return undefined;
    }
  }
  return undefined;
}
