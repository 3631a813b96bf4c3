import type { Emitter } from '../emit/operand.ts';

/** Writes a whole kernel: a loop over rows `i`, in which it emits expressions and uses their values. */
export type Template = (emitter: Emitter) => void;
