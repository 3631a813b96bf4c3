import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { hasCode } from './durable-files.ts';
import { refusalOf } from './system-errors.ts';

/** The exit code of a program whose reader has gone, as in `| head`. */
const BROKEN_PIPE_EXIT_CODE = 141;

function endFor(error: unknown): never {
  if (hasCode(error, 'EPIPE')) process.exit(BROKEN_PIPE_EXIT_CODE);
  console.error(`skep: cannot write to ${refusalOf(error, 'standard output') ?? 'standard output'}`);
  process.exit(1);
}

/** Output that is lost, as on a full disk, ends the command with a message and a failing exit code. */
export function guardStandardOutput(): void {
  process.stdout.on('error', endFor);
}

/** Resolves when there is room for more. */
export async function print(text: string): Promise<void> {
  const { stdout } = process;
  try {
    // Node's stream to a file takes a write that the disk cut short for a whole one.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, text);
    else if (!stdout.write(text)) await once(stdout, 'drain');
  } catch (error) {
    endFor(error);
  }
}
