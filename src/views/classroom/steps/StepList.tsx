import { Check, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { StoreApi } from 'zustand';
import type { Attempt } from '../../../labs/attempt/attempt.ts';
import { NOT_BEGUN } from '../../../labs/attempt/progress.ts';
import { checkedSteps, type Step } from '../../../labs/formats/lab.ts';
import { Callout } from '../../../ui/Callout.tsx';
import { Loading } from '../../../ui/Progress.tsx';
import { Prose } from '../../workbench/Prose.tsx';
import { StepBody } from './StepBody.tsx';
import styles from './steps.module.css';
import { type Progress, useProgress } from './use-progress.ts';

interface StepListProps {
  readonly attempt: Attempt;
  readonly lastQuery: StoreApi<string | undefined>;
}

export function StepList(props: StepListProps): ReactNode {
  const progress = useProgress(props.attempt.lab);
  return progress ? <Steps {...props} progress={progress} /> : <Loading label="Loading the steps" />;
}

function Steps({ attempt, lastQuery, progress }: StepListProps & { readonly progress: Progress }): ReactNode {
  const { introduction, steps } = attempt.lab;
  const { byStep, passed } = progress;
  // Work goes on after the last step that has passed.
  const [open, setOpen] = useState<Step | undefined>(
    steps[steps.findLastIndex((step) => passed.includes(step)) + 1],
  );
  const openItem = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (open !== steps[0]) openItem.current?.scrollIntoView({ block: 'nearest' });
  }, [open, steps]);

  function moveOnTo(next: Step): void {
    // The button that has the focus is about to go.
    openItem.current?.nextElementSibling?.querySelector('button')?.focus();
    setOpen(next);
  }

  return (
    <aside aria-label="Steps" className={styles.panel}>
      {introduction && (
        <div className={styles.introduction}>
          <Prose>{introduction}</Prose>
        </div>
      )}
      <ol>
        {steps.map((step, index) => (
          <li key={step.id} ref={step === open ? openItem : undefined}>
            <h2>
              <button
                type="button"
                className={styles.heading}
                aria-expanded={step === open}
                onClick={() => setOpen(step === open ? undefined : step)}
              >
                <span className={styles.number} data-passed={passed.includes(step) || undefined}>
                  {passed.includes(step) ? <Check role="img" aria-label="Passed:" /> : index + 1}
                </span>
                <span>{step.title}</span>
                <ChevronRight />
              </button>
            </h2>
            {step === open && (
              <StepBody
                attempt={attempt}
                step={step}
                progress={byStep.get(step.id) ?? NOT_BEGUN}
                lastQuery={lastQuery}
                onNext={steps[index + 1] && (() => moveOnTo(steps[index + 1]!))}
              />
            )}
          </li>
        ))}
      </ol>
      {passed.length > 0 && passed.length === checkedSteps(attempt.lab).length && (
        <div className={styles.end}>
          <Callout tone="success">Every step has passed. If this is for a course, press Hand in.</Callout>
        </div>
      )}
    </aside>
  );
}
