import { wordsOf } from '../syntax/words.ts';
import { HiveError } from '../types/error.ts';
import type { StatementContext } from './context.ts';
import { lines, type Rows } from './rows.ts';
import { runFsShell } from '../fs-shell/fs-shell.ts';

/** Rows are strings, which cost several times their bytes. */
const MAX_OUTPUT_BYTES = 128 << 20;

/** `dfs -ls /;`. Unlike the shell's command, it is a statement: if any path fails, nothing changes. */
export async function runDfs(line: string, { hdfs, log }: StatementContext): Promise<Rows | void> {
  const { exitCode, output, messages } = await runFsShell(wordsOf(line), hdfs);
  if (exitCode !== 0) {
    const explanation = [...messages.slice(1), `Command ${line} failed with exit code = ${exitCode}`];
    throw new HiveError(messages[0] ?? explanation.pop()!, {
      explanation: explanation.join('\n') || undefined,
    });
  }
  for (const message of messages) log(message);
  if (output.size > MAX_OUTPUT_BYTES) {
    throw new HiveError('dfs: The output is too large to show as rows', {
      explanation: 'Use dfs -head, or a table over the file.',
    });
  }
  if (output.size > 0) return lines('DFS Output', (await output.text()).replace(/\r?\n$/, '').split(/\r?\n/));
}
