import { strToU8, zipSync } from 'fflate';
import { Download, Square } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { startThread } from '../../../browser/labs/start-thread.ts';
import type { AnswerKey } from '../../../labs/build.ts';
import type { OfferedFile } from '../../../labs/folder/folder.ts';
import type { Lab } from '../../../labs/formats/lab.ts';
import { type Grade, gradeAll } from '../../../labs/grading/grade.ts';
import { feedbackOf, GRADEBOOK, reportFiles, scoreOf } from '../../../labs/grading/gradebook.ts';
import { Button } from '../../../ui/Button.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { DropZone, type PickedFile } from '../../../ui/DropZone.tsx';
import { download } from '../../../ui/download.ts';
import { countOf } from '../../../ui/format.ts';
import { notifyFailure } from '../../../ui/notifications.ts';
import { ProgressBar } from '../../../ui/Progress.tsx';
import styles from '../labs.module.css';
import { offeredFile } from '../offered-file.ts';

function columnsFor(lab: Lab): DataColumn<Grade>[] {
  const points = (grade: Grade): number => scoreOf(lab, grade).points;
  return [
    {
      label: 'Student',
      width: '1fr',
      render: ({ student, file }) => student || file,
      sortKey: ({ student }) => student,
    },
    {
      label: 'Points',
      width: 100,
      align: 'end',
      render: (grade) => `${points(grade)} of ${scoreOf(lab, grade).outOf}`,
      sortKey: points,
    },
    { label: 'Percent', width: 90, align: 'end', render: (grade) => `${scoreOf(lab, grade).percent}%` },
    { label: 'Remarks', width: '2fr', isMuted: true, render: ({ remarks }) => remarks.join(' ') },
  ];
}

function Grades({ lab, grades }: { readonly lab: Lab; readonly grades: readonly Grade[] }): ReactNode {
  const [shown, setShown] = useState<Grade>();
  return (
    <div className={styles.grades}>
      <DataTable
        label="Grades"
        columns={columnsFor(lab)}
        items={grades}
        keyOf={(grade) => String(grades.indexOf(grade))}
        onOpen={setShown}
        empty={null}
      />
      {shown && (
        <Dialog title="Feedback" size="large" onClose={() => setShown(undefined)}>
          <pre className={styles.feedback} tabIndex={0}>
            {feedbackOf(lab, shown)}
          </pre>
        </Dialog>
      )}
    </div>
  );
}

interface GradingProps {
  readonly answerKey: AnswerKey;
  readonly files: readonly OfferedFile[];
  readonly onEnd: () => void;
}

function Grading({ answerKey, files, onEnd }: GradingProps): ReactNode {
  const { lab } = answerKey;
  const [doneCount, setDoneCount] = useState(0);
  const [grades, setGrades] = useState<readonly Grade[]>();

  useEffect(() => {
    const stop = new AbortController();
    const onProgress = (): void => setDoneCount((count) => count + 1);
    gradeAll(answerKey, files, {
      startThread,
      cores: navigator.hardwareConcurrency,
      signal: stop.signal,
      onProgress,
    }).then(setGrades, (error) => stop.signal.aborted || notifyFailure('Grading failed', error));
    return () => stop.abort();
  }, [answerKey, files]);

  if (!grades) {
    return (
      <>
        <div className={styles.row}>
          <span>{`Graded ${doneCount} of ${files.length}`}</span>
          <Button icon={Square} onPress={onEnd}>
            Stop
          </Button>
        </div>
        <ProgressBar label="Grading" fraction={doneCount / files.length} />
      </>
    );
  }
  const saveGradebook = (): void =>
    download(`${lab.id}-${GRADEBOOK}`, new Blob([reportFiles(lab, grades).get(GRADEBOOK)!]));
  const saveAll = (): void => {
    const entries = [...reportFiles(lab, grades)].map(([name, text]) => [name, strToU8(text)]);
    download(`${lab.id}-grades.zip`, new Blob([zipSync(Object.fromEntries(entries))]));
  };
  return (
    <>
      <div className={styles.row}>
        <span>{countOf(grades.length, 'submission')}. Open one to read its feedback.</span>
        <Button variant="quiet" onPress={onEnd}>
          Grade others
        </Button>
        <Button icon={Download} onPress={saveAll}>
          Download feedback
        </Button>
        <Button variant="primary" icon={Download} onPress={saveGradebook}>
          Download gradebook
        </Button>
      </div>
      <Grades lab={lab} grades={grades} />
    </>
  );
}

export function Gradebook({ answerKey }: { readonly answerKey: AnswerKey }): ReactNode {
  const [files, setFiles] = useState<readonly OfferedFile[]>([]);
  const take = (picked: PickedFile[]): void =>
    setFiles(picked.filter(({ file }) => !file.name.startsWith('.')).map(offeredFile));
  return (
    <>
      <h3>Submissions</h3>
      {files.length > 0 ? (
        <Grading answerKey={answerKey} files={files} onEnd={() => setFiles([])} />
      ) : (
        <DropZone label="Drop the students’ submissions here" allowsFolders onFiles={take} />
      )}
    </>
  );
}
