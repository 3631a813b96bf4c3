import type { ReactNode } from 'react';
import { joinPath, parentOf } from '../../../engine/file-system.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { DropZone, type PickedEntry } from '../../../ui/DropZone.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { navigate } from '../../workbench/navigation.ts';
import { upload } from '../tasks.ts';
import { startDraft } from '../viewer/drafts.ts';
import { ClashDialog } from './ClashDialog.tsx';
import { ConcatenateDialog } from './ConcatenateDialog.tsx';
import { DeleteDialog, EmptyTrashDialog, PurgeDialog } from './DeleteDialog.tsx';
import { DestinationDialog } from './DestinationDialog.tsx';
import { NameDialog, PathDialog } from './NameDialog.tsx';
import { PermissionsDialog } from './PermissionsDialog.tsx';
import { dismiss, useRequest } from './requests.ts';
import { TableWarning } from './TableWarning.tsx';

/** The dialog for the question that is open, if one is. */
export function ActionDialogs(): ReactNode {
  const connection = useConnection();
  const { files } = connection;
  const { request } = useRequest();
  if (!request) return null;
  const onClose = (): void => dismiss(request);

  switch (request.kind) {
    case 'go':
      return <PathDialog path={request.path} onClose={onClose} />;
    case 'upload': {
      const start = (picked: PickedEntry[]): void => {
        onClose();
        upload(connection, request.directory, picked);
      };
      return (
        <Dialog title={`Upload to ${request.directory}`} onClose={onClose}>
          <DropZone label="Drop files or folders here" allowsFolders onTree={start} />
        </Dialog>
      );
    }
    case 'new-folder': {
      const create = (name: string): Promise<void> => files.createFolder(joinPath(request.directory, name));
      return <NameDialog title="New Folder" submitLabel="Add" onSubmit={create} onClose={onClose} />;
    }
    case 'new-file': {
      const create = async (name: string): Promise<void> => {
        const path = joinPath(request.directory, name);
        await files.upload([{ path, data: new Blob() }], 'refuse');
        await startDraft(files, path);
        navigate('files', path);
      };
      return <NameDialog title="New File" submitLabel="Create" onSubmit={create} onClose={onClose} />;
    }
    case 'rename': {
      const { path, name: before } = request.entries[0]!;
      const rename = async (name: string): Promise<void> => {
        if (name !== before) await files.move([{ from: path, to: joinPath(parentOf(path), name) }], 'refuse');
      };
      return (
        <NameDialog title="Rename" submitLabel="Rename" initial={before} onSubmit={rename} onClose={onClose}>
          <TableWarning entries={request.entries} action="rename" />
        </NameDialog>
      );
    }
    case 'permissions':
      return <PermissionsDialog entries={request.entries} onClose={onClose} />;
    case 'delete':
      return <DeleteDialog entries={request.entries} onClose={onClose} />;
    case 'empty-trash':
      return <EmptyTrashDialog directory={request.directory} onClose={onClose} />;
    case 'purge':
      return <PurgeDialog deletions={request.deletions} onClose={onClose} />;
    case 'copy':
    case 'move':
      return <DestinationDialog action={request.kind} entries={request.entries} onClose={onClose} />;
    case 'concatenate':
      return <ConcatenateDialog entries={request.entries} onClose={onClose} />;
    case 'clash':
      return <ClashDialog {...request} onClose={onClose} />;
  }
}
