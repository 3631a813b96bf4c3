import type { Process } from '../../system/process.ts';
import type { Bash } from '../bash.ts';

/** A program that runs within the shell, and so can change it. `name` is the one that it was called by. */
export type BuiltIn = (process: Process, shell: Bash, name: string) => Promise<number | void>;
