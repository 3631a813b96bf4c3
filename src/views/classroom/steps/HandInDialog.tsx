import { type ReactNode, useEffect, useState } from 'react';
import { startThread } from '../../../browser/labs/start-thread.ts';
import type { Attempt } from '../../../labs/attempt/attempt.ts';
import { checkedSteps, type Step } from '../../../labs/formats/lab.ts';
import { SUBMISSION_FORMAT } from '../../../labs/formats/submission.ts';
import { checkSize, writeJson } from '../../../labs/formats/versioned-json.ts';
import { type Grade, gradeAll } from '../../../labs/grading/grade.ts';
import { slugOf } from '../../../labs/slug.ts';
import { Callout } from '../../../ui/Callout.tsx';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { download } from '../../../ui/download.ts';
import { notify, notifyFailure } from '../../../ui/notifications.ts';
import { TextField } from '../../../ui/TextField.tsx';
import { offeredFile } from '../offered-file.ts';

interface HandInProps {
  readonly attempt: Attempt;
  readonly passed: readonly Step[];
  readonly onClose: () => void;
}

async function submissionFile(attempt: Attempt, student: string): Promise<File> {
  const name = `${attempt.lab.id}-${slugOf(student)}.submission.json`;
  return new File([writeJson(SUBMISSION_FORMAT, await attempt.handIn(student))], name);
}

/** Grades the work as the instructor will, on the lab's own data, so that no surprise comes after the deadline. */
function useRehearsal(attempt: Attempt): Grade | undefined {
  const [grade, setGrade] = useState<Grade>();
  useEffect(() => {
    const stop = new AbortController();
    const options = { startThread, signal: stop.signal, onProgress: setGrade };
    submissionFile(attempt, 'Rehearsal')
      .then((file) => gradeAll({ lab: attempt.lab }, [offeredFile({ path: file.name, file })], options))
      .catch((error) => stop.signal.aborted || notifyFailure('Your work could not be replayed', error));
    return () => stop.abort();
  }, [attempt]);
  return grade;
}

function Rehearsal({ attempt, passed }: Omit<HandInProps, 'onClose'>): ReactNode {
  const grade = useRehearsal(attempt);
  if (!grade) return <Callout tone="note">Replaying your work in a fresh workspace…</Callout>;
  const lost = passed.filter(({ id }) => grade.results.get(id)?.status !== 'right');
  const total = checkedSteps(attempt.lab).length;
  if (lost.length === 0) {
    const right = [...grade.results.values()].filter(({ status }) => status === 'right').length;
    const tone = right === total ? 'success' : 'note';
    return <Callout tone={tone}>{`${right} of ${total} steps pass when your work is replayed.`}</Callout>;
  }
  const causes = new Set(lost.flatMap(({ id }) => grade.results.get(id)?.failures ?? []));
  return (
    <Callout tone="error">
      These passed here, but not when your work is replayed: {lost.map(({ title }) => title).join('; ')}. Do
      them again, and press Check. {[...grade.remarks, ...causes].join(' ')}
    </Callout>
  );
}

export function HandInDialog({ attempt, passed, onClose }: HandInProps): ReactNode {
  const [student, setStudent] = useState('');

  async function save(): Promise<void> {
    const file = await submissionFile(attempt, student.trim());
    checkSize(SUBMISSION_FORMAT, file.size);
    download(file.name, file);
    notify({ tone: 'success', title: `Saved ${file.name}`, detail: 'Send it to your instructor.' });
  }

  return (
    <FormDialog
      title="Hand in"
      submitLabel="Save submission"
      isSubmitDisabled={student.trim() === ''}
      onSubmit={save}
      onClose={onClose}
    >
      <p>
        This saves one file for your instructor, with what you did in this lab and the answers that you
        checked. It may be graded on other data too, where an answer that fits only these rows does not pass.
      </p>
      <Rehearsal attempt={attempt} passed={passed} />
      <TextField
        label="Your name or student number"
        value={student}
        onChange={setStudent}
        maxLength={200}
        autoFocus
      />
    </FormDialog>
  );
}
