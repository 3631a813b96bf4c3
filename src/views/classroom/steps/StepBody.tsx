import { ArrowRight, Lightbulb, ListChecks } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type StoreApi, useStore } from 'zustand';
import type { Attempt } from '../../../labs/attempt/attempt.ts';
import { hasPassed, type StepProgress } from '../../../labs/attempt/progress.ts';
import { takesQuery, type Verdict } from '../../../labs/checks/run-checks.ts';
import type { Step } from '../../../labs/formats/lab.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { countOf } from '../../../ui/format.ts';
import { notifyFailure } from '../../../ui/notifications.ts';
import { Prose } from '../../workbench/Prose.tsx';
import styles from './steps.module.css';
import { Verdicts } from './Verdicts.tsx';

interface StepBodyProps {
  readonly attempt: Attempt;
  readonly step: Step;
  readonly progress: StepProgress;
  readonly lastQuery: StoreApi<string | undefined>;
  /** Absent for the last step. */
  readonly onNext?: () => void;
}

function remarkAfterMiss(step: Step, progress: StepProgress): string | undefined {
  if (hasPassed(step, progress)) {
    return progress.isReplayable
      ? 'Your earlier pass is kept, and is what you hand in.'
      : 'This passed earlier. Hand in shows whether it passes when your work is replayed.';
  }
  if (progress.checks !== undefined && progress.earlier?.length)
    return 'The lab has changed this step’s checks since it passed.';
  return step.isFleeting
    ? 'A later step changes what this one looks at. If you have done that already, undo it in History.'
    : undefined;
}

export function StepBody({ attempt, step, progress, lastQuery, onNext }: StepBodyProps): ReactNode {
  const query = useStore(lastQuery);
  const [verdicts, setVerdicts] = useState<readonly Verdict[]>();
  const [isChecking, setChecking] = useState(false);
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (verdicts) outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [verdicts]);

  async function check(): Promise<void> {
    setChecking(true);
    await attempt
      .check(step)
      .then(setVerdicts, (error) => notifyFailure('The step could not be checked', error));
    setChecking(false);
  }

  const showHint = (): void =>
    void attempt.showHint(step).catch((error) => notifyFailure('The hint could not be shown', error));

  const isChecked = step.checks.length > 0;
  const hintsLeft = step.hints.length - progress.hintsShown;
  return (
    <div className={styles.body}>
      <Prose>{step.text}</Prose>
      {step.hints.slice(0, progress.hintsShown).map((hint, index) => (
        <Callout key={index} tone="note">
          <Prose>{hint}</Prose>
        </Callout>
      ))}
      {takesQuery(step) && (
        <p className={styles.query} title={query}>
          {query ? (
            <>
              Checks your last query: <code>{query}</code>
            </>
          ) : (
            'Checks the last query that you run.'
          )}
        </p>
      )}
      <div className={styles.buttons}>
        {isChecked && (
          <Button icon={ListChecks} isPending={isChecking} onPress={() => void check()}>
            Check
          </Button>
        )}
        {hintsLeft > 0 && (
          <Button variant="quiet" icon={Lightbulb} onPress={showHint}>
            Hint {progress.hintsShown + 1} of {step.hints.length}
          </Button>
        )}
        {onNext && (hasPassed(step, progress) || !isChecked) ? (
          <Button icon={ArrowRight} className={styles.last} onPress={onNext}>
            Next
          </Button>
        ) : (
          isChecked && <span className={styles.last}>{countOf(step.points, 'point')}</span>
        )}
      </div>
      <div ref={outcome} role="status" aria-label="Outcome of the check" className={styles.outcome}>
        {verdicts && <Verdicts verdicts={verdicts} afterMiss={remarkAfterMiss(step, progress)} />}
      </div>
    </div>
  );
}
