import { type ReactNode, useState } from 'react';
import type { EditedFile } from '../../shell/console.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { CodeEditor } from '../../ui/editor/CodeEditor.tsx';
import type { EditorHandle } from '../../ui/editor/editor-props.ts';
import { messageOf } from '../../ui/format.ts';
import styles from './TerminalView.module.css';

function takeFocus(editor: EditorHandle | null): void {
  editor?.focus();
}

/** What `nano` and `vi` open. Only a button throws changes away, since users of vi press Escape. */
export function EditorDialog({
  file,
  onClose,
}: {
  readonly file: EditedFile;
  readonly onClose: () => void;
}): ReactNode {
  const [text, setText] = useState(file.text);
  const [failure, setFailure] = useState<string>();
  const isChanged = text !== file.text;
  const save = (): void => void file.save(text).then(onClose, (error) => setFailure(messageOf(error)));
  return (
    <Dialog
      title={file.name}
      size="large"
      onClose={() => (isChanged ? setFailure('Save the changes, or discard them.') : onClose())}
      actions={
        <>
          <Button onPress={onClose}>{isChanged ? 'Discard changes' : 'Cancel'}</Button>
          <Button variant="primary" isDisabled={!isChanged} onPress={save}>
            Save and close
          </Button>
        </>
      }
    >
      <div className={styles.editor}>
        <CodeEditor label="File text" value={text} onChange={setText} ref={takeFocus} />
      </div>
      {failure && <Callout tone="error">{failure}</Callout>}
    </Dialog>
  );
}
