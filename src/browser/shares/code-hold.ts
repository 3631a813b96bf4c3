import { HiveError } from '../../engine/errors.ts';

/** Keeps a share's JavaScript and scripts from running, by whatever way, until the reader has pressed Execute. */
export class CodeHold {
  #isHeld: boolean;

  constructor(isHeld: boolean) {
    this.#isHeld = isHeld;
  }

  readonly check = (): void => {
    if (!this.#isHeld) return;
    throw new HiveError('The code that came with this link has not been allowed to run', {
      explanation: 'Its JavaScript and its scripts run only once you have pressed Execute in this tab.',
    });
  };

  readonly allow = async (): Promise<void> => {
    this.#isHeld = false;
  };
}
