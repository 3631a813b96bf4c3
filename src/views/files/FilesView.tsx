import { DeletionList } from './trash/DeletionList.tsx';
import { useTrashLayout } from './trash/layout.ts';
import { FolderSearch, TriangleAlert } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import type { LocalConnection } from '../../connection/connection.ts';
import {
  type FileStatus,
  homeDirectory,
  isLocal,
  isRoot,
  localHomeDirectory,
  parentOf,
  trashDirectory,
} from '../../engine/file-system.ts';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { messageOf } from '../../ui/format.ts';
import { Loading } from '../../ui/Progress.tsx';
import { navigate, type ViewProps } from '../workbench/navigation.ts';
import { useSession } from '../workbench/session.ts';
import { useLive } from '../workbench/use-live.ts';
import { ActionDialogs } from './dialogs/ActionDialogs.tsx';
import { FolderBrowser } from './FolderBrowser.tsx';
import { LocationBar } from './LocationBar.tsx';
import { useDrafts } from './viewer/drafts.ts';
import { FileEditor } from './viewer/FileEditor.tsx';
import { FileViewer } from './viewer/FileViewer.tsx';
import { useDraftsFollowFiles } from './viewer/follow-files.ts';
import styles from './FilesView.module.css';

export function FilesView({ path }: ViewProps): ReactNode {
  const { user } = useSession();
  useDraftsFollowFiles();
  if (user === '') return <Loading />;
  // Ambari opens at the root, and handouts click their way down from there.
  const place = path || '/';
  return (
    <section className={styles.view} aria-label="Files View">
      <Place key={place} path={place} user={user} />
      <ActionDialogs />
    </section>
  );
}

function Place({ path, user }: { readonly path: string; readonly user: string }): ReactNode {
  const read = useCallback(({ files }: LocalConnection) => nearest(files, path), [path]);
  const { value, error } = useLive(read, 'files');
  // Unsaved text stays in reach even if its file has been moved or deleted meanwhile.
  const shown = value?.found ? value.status.path : path;
  const draft = useDrafts((drafts) => drafts.get(shown));
  const trashLayout = useTrashLayout();
  if (draft) return <FileEditor path={shown} draft={draft} />;
  if (value?.found && value.status.kind === 'file')
    return <FileViewer key={value.status.contentId} file={value.status} />;
  // The trash comes into being with its first file, but it is a place to visit before that.
  if (value && shown === trashDirectory(user))
    return trashLayout === 'deletions' ? <DeletionList trash={shown} /> : <FolderBrowser directory={shown} />;
  if (value?.found) return <FolderBrowser directory={value.status.path} />;
  const home = isLocal(path) ? localHomeDirectory(user) : homeDirectory(user);
  const goTo = (target: string): ReactNode => (
    <Button onPress={() => navigate('files', target)}>Go to {target}</Button>
  );
  return (
    <>
      <LocationBar path={path} />
      {error !== undefined ? (
        <EmptyState icon={TriangleAlert} title="This cannot be opened" actions={goTo(home)}>
          {messageOf(error)}
        </EmptyState>
      ) : value ? (
        <EmptyState icon={FolderSearch} title="No such file or directory" actions={goTo(value.status.path)}>
          It may have been moved: LOAD DATA moves a file into its table, and DROP TABLE moves a table to the
          trash.
        </EmptyState>
      ) : (
        <Loading />
      )}
    </>
  );
}

/** What is at the path, or else its closest ancestor. */
async function nearest(
  files: LocalConnection['files'],
  path: string,
): Promise<{ found: boolean; status: FileStatus }> {
  const lineage = [path];
  for (let above = path; !isRoot(above) && parentOf(above) !== above; )
    lineage.push((above = parentOf(above)));
  const status = await files.stat(path);
  return status ? { found: true, status } : { found: false, status: (await files.existing(lineage))[0]! };
}
