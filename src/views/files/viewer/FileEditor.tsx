import { Save } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { nameOf, parentOf } from '../../../engine/file-system.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { CodeEditor } from '../../../ui/editor/CodeEditor.tsx';
import { messageOf } from '../../../ui/format.ts';
import { notify } from '../../../ui/notifications.ts';
import { useCommands } from '../../workbench/commands.ts';
import { useConnection } from '../../workbench/connection.ts';
import { navigate } from '../../workbench/navigation.ts';
import { LocationBar } from '../LocationBar.tsx';
import { type Draft, draftBlob, isChanged, setDraft } from './drafts.ts';
import shared from '../FilesView.module.css';
import styles from './viewer.module.css';

const OUTDATED =
  'The file has been changed or deleted since you opened it. Your text can be saved as a copy.';

export function FileEditor({ path, draft }: { readonly path: string; readonly draft: Draft }): ReactNode {
  const { files } = useConnection();
  const [failure, setFailure] = useState<string>();
  const hasEdits = isChanged(draft);
  const warning = failure ?? (draft.isOutdated && OUTDATED);

  async function finish(title: string, write: () => Promise<unknown>): Promise<void> {
    try {
      await write();
      setDraft(path, undefined);
      notify({ tone: 'success', title });
    } catch (error) {
      setFailure(messageOf(error));
    }
  }

  const save = (): Promise<void> =>
    finish(`Saved ${nameOf(path)}`, () => files.save(path, draftBlob(draft), draft.file.contentId));
  const saveCopy = (): Promise<void> =>
    finish(`Saved a copy of ${nameOf(path)}`, async () => {
      await files.upload([{ path, data: draftBlob(draft) }], 'keep-both');
      navigate('files', parentOf(path));
    });
  useCommands([{ name: 'files.save', label: 'Save the file', icon: Save, key: 'Mod+S', perform: save }]);

  return (
    <>
      <LocationBar path={path}>
        {hasEdits && <span className={shared.muted}>Not saved yet</span>}
        <Button onPress={() => setDraft(path, undefined)}>{hasEdits ? 'Discard changes' : 'Close'}</Button>
        <Button variant="primary" icon={Save} isDisabled={!hasEdits} onPress={save}>
          Save
        </Button>
      </LocationBar>
      {warning && (
        <div className={styles.notice}>
          <Callout
            tone="error"
            actions={
              <Button size="small" onPress={saveCopy}>
                Save a copy
              </Button>
            }
          >
            {warning}
          </Callout>
        </div>
      )}
      <div className={shared.fill}>
        <CodeEditor
          label="File text"
          documentId={draft.file.contentId}
          value={draft.text}
          onChange={(text) => setDraft(path, { ...draft, text })}
        />
      </div>
    </>
  );
}
