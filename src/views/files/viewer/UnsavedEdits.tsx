import type { ReactNode } from 'react';
import { nameOf, parentOf } from '../../../engine/file-system.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { navigate } from '../../workbench/navigation.ts';
import { isChanged, useDrafts } from './drafts.ts';
import styles from './viewer.module.css';

/** Links to the unsaved edits of this folder's files, and to those whose file has been changed or deleted. */
export function UnsavedEdits({ directory }: { readonly directory: string }): ReactNode {
  return [...useDrafts()]
    .filter(([path, draft]) => isChanged(draft) && (draft.isOutdated || parentOf(path) === directory))
    .map(([path]) => (
      <div key={path} className={styles.notice}>
        <Callout
          tone="note"
          actions={
            <Button size="small" onPress={() => navigate('files', path)}>
              Go on editing
            </Button>
          }
        >
          Your edits of {nameOf(path)} are not saved yet.
        </Callout>
      </div>
    ));
}
