import { HiveError, nearestName } from '../../engine/errors.ts';

/** Something wrong in a lab's folder: where, what, and how to mend it. */
export function mistake(place: string, problem: string, fix: string): HiveError {
  return new HiveError(`${place}: ${problem}`, { explanation: fix });
}

export function chooseFrom(written: string, choices: readonly string[]): string {
  const nearest = nearestName(written, choices);
  return nearest ? `Did you mean "${nearest}"?` : `Choose from: ${choices.join(', ')}.`;
}
