import { hasPassed, PROGRESS_SHELF, type StepProgress } from '../../../labs/attempt/progress.ts';
import { checkedSteps, type Lab, type Step } from '../../../labs/formats/lab.ts';
import { useShelf } from '../../workbench/use-live.ts';

export interface Progress {
  readonly byStep: ReadonlyMap<string, StepProgress>;
  readonly passed: readonly Step[];
}

/** Nothing until it has been read. */
export function useProgress(lab: Lab): Progress | undefined {
  const stored = useShelf<StepProgress>(PROGRESS_SHELF).value;
  if (!stored) return undefined;
  const byStep = new Map(stored.map(({ id, value }) => [id, value]));
  return { byStep, passed: checkedSteps(lab).filter((step) => hasPassed(step, byStep.get(step.id))) };
}
