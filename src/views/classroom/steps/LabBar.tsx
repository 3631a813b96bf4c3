import { GraduationCap, LogOut, RotateCcw, Send } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { noteProgress, removeLab, startLab } from '../../../browser/labs/library.ts';
import type { Attempt } from '../../../labs/attempt/attempt.ts';
import { checkedSteps } from '../../../labs/formats/lab.ts';
import { Button } from '../../../ui/Button.tsx';
import { FormDialog } from '../../../ui/Dialog.tsx';
import bar from '../../workbench/workspace-bar.module.css';
import { addressOutsideLab, goToLab } from '../address.ts';
import { HandInDialog } from './HandInDialog.tsx';
import styles from './steps.module.css';
import { useProgress } from './use-progress.ts';

export function LabBar({
  attempt,
  edition,
}: {
  readonly attempt: Attempt;
  readonly edition: string;
}): ReactNode {
  const { lab } = attempt;
  const [dialog, setDialog] = useState<'hand-in' | 'reset'>();
  const passed = useProgress(lab)?.passed;
  const passedCount = passed?.length;
  const close = (): void => setDialog(undefined);

  useEffect(() => {
    // Only the list of labs shows this figure.
    if (passedCount !== undefined) noteProgress(edition, passedCount).catch(console.warn);
  }, [edition, passedCount]);

  async function reset(): Promise<void> {
    await attempt.connection.close();
    await removeLab(edition);
    await startLab(lab);
    goToLab(edition);
  }

  return (
    <section aria-label="Lab" className={bar.bar}>
      <GraduationCap />
      <strong>Lab: {lab.title}</strong>
      <span className={bar.aside}>
        Files and tables here are the lab’s own. Your other work is untouched.
      </span>
      <span role="status" className={styles.count}>
        {passed && `${passed.length} of ${checkedSteps(lab).length} passed`}
      </span>
      <Button size="small" icon={Send} onPress={() => setDialog('hand-in')}>
        Hand in
      </Button>
      <Button size="small" icon={RotateCcw} onPress={() => setDialog('reset')}>
        Reset
      </Button>
      <Button size="small" icon={LogOut} onPress={() => location.assign(addressOutsideLab())}>
        Leave lab
      </Button>
      {dialog === 'hand-in' && passed && <HandInDialog attempt={attempt} passed={passed} onClose={close} />}
      {dialog === 'reset' && (
        <FormDialog title="Reset this lab?" submitLabel="Reset lab" isDanger onSubmit={reset} onClose={close}>
          <p>
            Its files, tables, worksheets and progress are deleted, and it starts again. This cannot be
            undone. To take back only your last statements, use History.
          </p>
        </FormDialog>
      )}
    </section>
  );
}
