import type { LocalConnection } from '../../connection/connection.ts';
import type { ProgramCall, ProgramProcess } from '../machine.ts';
import type { ProgramConsole } from '../program-console.ts';

/** One run of `hdfs` or `hadoop`. */
export interface HadoopCall extends ProgramCall {
  readonly user: string;
  readonly console: ProgramConsole;
  readonly connection: LocalConnection;
  readonly settings: ReadonlyMap<string, string>;
  readonly process: ProgramProcess;
}

/** Takes what follows the command's name, and gives the exit code. */
export type HadoopCommand = (args: readonly string[], call: HadoopCall) => Promise<number>;

export async function printLines({ console }: HadoopCall, lines: readonly string[]): Promise<number> {
  await console.print(lines.map((line) => `${line}\n`).join(''));
  return 0;
}
