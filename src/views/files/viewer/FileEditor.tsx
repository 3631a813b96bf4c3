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
import { type Draft, draftBlob, setDraft } from './drafts.ts';
import shared from '../FilesView.module.css';
import styles from './viewer.module.css';

export function FileEditor({ path, draft }: { readonly path: string; readonly draft: Draft }): ReactNode {
  const { files } = useConnection();
  const [failure, setFailure] = useState<string>();
  const isChanged = draft.text !== draft.original;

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
    finish(`Saved ${nameOf(path)}`, () => files.save(path, draftBlob(draft), draft.contentId));
  const saveCopy = (): Promise<void> =>
    finish(`Saved a copy of ${nameOf(path)}`, async () => {
      await files.upload([{ path, data: draftBlob(draft) }], 'keep-both');
      navigate('files', parentOf(path));
    });
  useCommands([{ name: 'files.save', label: 'Save the file', icon: Save, key: 'Mod+S', perform: save }]);

  return (
    <>
      <LocationBar path={path}>
        {isChanged && <span className={shared.muted}>Not saved yet</span>}
        <Button onPress={() => setDraft(path, undefined)}>{isChanged ? 'Discard changes' : 'Close'}</Button>
        <Button variant="primary" icon={Save} isDisabled={!isChanged} onPress={save}>
          Save
        </Button>
      </LocationBar>
      {failure && (
        <div className={styles.notice}>
          <Callout
            tone="error"
            actions={
              <Button size="small" onPress={saveCopy}>
                Save a copy
              </Button>
            }
          >
            {failure}
          </Callout>
        </div>
      )}
      <div className={shared.fill}>
        <CodeEditor
          label="File text"
          value={draft.text}
          onChange={(text) => setDraft(path, { ...draft, text })}
        />
      </div>
    </>
  );
}
