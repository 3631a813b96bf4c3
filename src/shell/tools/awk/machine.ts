import { fail } from '../../system/failure.ts';
import type { Cell, Runtime } from './runtime.ts';
import type { Value } from './values.ts';

const STEPS_BETWEEN_CHECKPOINTS = 20_000;
const MAX_CALL_DEPTH = 100_000;

/** It gives a promise only if it has to wait, as for input. */
export type Step = () => unknown;

export interface Label {
  at: number;
}

/** A stack machine, so that a program runs at full speed and can still wait, or be stopped, anywhere. */
export class Machine {
  readonly runtime: Runtime;
  readonly steps: Step[] = [];
  readonly stack: Value[] = [];
  /** The parameters of the function that is running. */
  locals: Cell[] = [];
  readonly #calls: { readonly locals: Cell[]; readonly next: number }[] = [];
  #next = 0;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  popMany(count: number): Value[] {
    return this.stack.splice(this.stack.length - count);
  }

  jump({ at }: Label): void {
    this.#next = at;
  }

  call(label: Label, locals: Cell[]): void {
    if (this.#calls.push({ locals: this.locals, next: this.#next }) > MAX_CALL_DEPTH)
      fail(`functions are nested more than ${MAX_CALL_DEPTH} deep`);
    [this.locals, this.#next] = [locals, label.at];
  }

  return(): void {
    ({ locals: this.locals, next: this.#next } = this.#calls.pop()!);
  }

  /** Leaves every function, as `next` and `exit` do. */
  unwind(label: Label): void {
    this.stack.length = this.#calls.length = 0;
    this.jump(label);
  }

  async run(): Promise<void> {
    for (let count = 1; this.#next < this.steps.length; count++) {
      const waiting = this.steps[this.#next++]!();
      if (waiting instanceof Promise) await waiting;
      if (count % STEPS_BETWEEN_CHECKPOINTS === 0) await this.runtime.flush();
    }
  }
}
