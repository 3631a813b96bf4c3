import { fingerprintOf, type Step } from '../formats/lab.ts';
import type { Entry } from './journal.ts';

export const PROGRESS_SHELF = 'lab-progress';

/** How many of a step's checks are handed in. Grading takes the best. */
export const MAX_TRIES = 4;

/** Kept by step id. */
export interface StepProgress {
  readonly hintsShown: number;
  readonly passed: boolean;
  /** The check that is handed in, with its query: the last that passed or, if none has, the last. */
  readonly entries: readonly Entry[];
  /** The first passes before that one, which are handed in too: a later answer may be less general. */
  readonly earlier?: readonly (readonly Entry[])[];
  /** The fingerprint of the step's checks at the time. */
  readonly checks?: string;
  /** Everything that was done before a pass can be replayed. */
  readonly isReplayable?: boolean;
}

export const NOT_BEGUN: StepProgress = { hintsShown: 0, passed: false, entries: [] };

/** False if the lab has since been published with other checks for the step. */
export function hasPassed(step: Step, { passed, checks }: StepProgress = NOT_BEGUN): boolean {
  return passed && (checks === undefined || checks === fingerprintOf(step));
}

export function afterCheck(
  step: Step,
  before: StepProgress,
  check: Pick<StepProgress, 'passed' | 'entries' | 'isReplayable'>,
): StepProgress {
  const wasPassed = hasPassed(step, before);
  if (wasPassed && !check.passed) return before;
  const earlier = [...(before.earlier ?? []), ...(before.passed ? [before.entries] : [])];
  return {
    ...before,
    ...check,
    earlier: earlier.slice(0, MAX_TRIES - 1),
    checks: fingerprintOf(step),
    isReplayable: check.isReplayable || (wasPassed && before.isReplayable),
  };
}
