import { Download } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { startThread } from '../../../browser/labs/start-thread.ts';
import type { Build } from '../../../labs/build.ts';
import { readFolder } from '../../../labs/folder/folder.ts';
import { checkedSteps, LAB_FORMAT, labFileName } from '../../../labs/formats/lab.ts';
import { writeJson } from '../../../labs/formats/versioned-json.ts';
import { LabWorker } from '../../../labs/grading/lab-worker.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { DropZone, type PickedFile } from '../../../ui/DropZone.tsx';
import { download } from '../../../ui/download.ts';
import { countOf, messageOf } from '../../../ui/format.ts';
import { ProgressBar } from '../../../ui/Progress.tsx';
import styles from '../labs.module.css';
import { offeredFile } from '../offered-file.ts';
import { StartDialog } from '../StartDialog.tsx';
import { Gradebook } from './Gradebook.tsx';

/** A folder that is dropped has its own name in front of every path. */
function withinFolder(files: readonly PickedFile[]): PickedFile[] {
  const root = files.find(({ file }) => file.name === 'lab.md')?.path.slice(0, -'lab.md'.length) ?? '';
  return files
    .filter(({ path }) => path.startsWith(root))
    .map(({ path, file }) => ({ path: path.slice(root.length), file }));
}

/** Neither is there while the folder is being built. */
function useBuild(folder?: readonly PickedFile[]): { build?: Build; failure?: string } {
  const [outcome, setOutcome] = useState<{ of?: unknown; build?: Build; failure?: string }>({});
  useEffect(() => {
    if (!folder) return undefined;
    const worker = new LabWorker(startThread);
    readFolder(withinFolder(folder).map(offeredFile))
      .then((files) => worker.build(files, { triesMutants: true }))
      .then(
        (build) => setOutcome({ of: folder, build }),
        (error) => setOutcome({ of: folder, failure: messageOf(error) }),
      );
    return () => worker.end();
  }, [folder]);
  return outcome.of === folder ? outcome : {};
}

function BuiltLab({ lab, hidden, warnings, onChange }: Build & { readonly onChange: () => void }): ReactNode {
  const [isTrying, setTrying] = useState(false);
  const save = (): void => download(labFileName(lab), new Blob([writeJson(LAB_FORMAT, lab)]));
  return (
    <>
      <div className={styles.card}>
        <h4>{lab.title}</h4>
        <div className={styles.row}>
          <span>
            {countOf(checkedSteps(lab).length, 'checked step')}, {hidden ? 'with' : 'without'} hidden data
          </span>
          <Button variant="quiet" onPress={onChange}>
            Choose another folder
          </Button>
          <Button onPress={() => setTrying(true)}>Try it</Button>
          <Button icon={Download} onPress={save}>
            Download lab file
          </Button>
        </div>
      </div>
      {warnings.map((warning) => (
        <Callout key={warning} tone="note">
          {warning}
        </Callout>
      ))}
      {isTrying && <StartDialog offer={{ load: async () => lab }} onClose={() => setTrying(false)} />}
    </>
  );
}

export function GradingDesk(): ReactNode {
  const [folder, setFolder] = useState<readonly PickedFile[]>();
  const { build, failure } = useBuild(folder);
  return (
    <>
      <p className={styles.lead}>
        A lab is a folder with the steps in lab.md, the answers in solutions.sql, and its files in data and
        hidden. Nothing that you drop here leaves this browser.
      </p>
      <h3>The lab</h3>
      {build ? (
        <BuiltLab {...build} onChange={() => setFolder(undefined)} />
      ) : (
        <DropZone label="Drop the lab’s folder here" allowsFolders onFiles={setFolder} />
      )}
      {folder && !build && !failure && <ProgressBar label="Running the solutions" />}
      {failure && <Callout tone="error">{failure}</Callout>}
      {build && <Gradebook answerKey={build} />}
    </>
  );
}
