import { Download, PackageOpen, Pencil, Table2 } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import type { LocalConnection } from '../../../connection/connection.ts';
import type { FileStatus } from '../../../engine/file-system.ts';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { formatBytes, formatDateTime, messageOf } from '../../../ui/format.ts';
import { notifyFailure } from '../../../ui/notifications.ts';
import { Loading } from '../../../ui/Progress.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { unpack } from '../../workbench/unpack.ts';
import { uploadTables } from '../../workbench/upload-table.ts';
import { useLive } from '../../workbench/use-live.ts';
import { LocationBar } from '../LocationBar.tsx';
import { downloadEntries, isArchive } from '../tasks.ts';
import { startDraft } from './drafts.ts';
import { PagedBytes } from './PagedBytes.tsx';
import { TablePreview } from './TablePreview.tsx';
import shared from '../FilesView.module.css';
import styles from './viewer.module.css';

const PREVIEW_ROWS = 1000;

export function FileViewer({ file }: { readonly file: FileStatus }): ReactNode {
  const { files } = useConnection();
  const { path, name, size, modified } = file;
  const read = useCallback(
    async (connection: LocalConnection) => ({
      table: await connection.files.previewTable(path, PREVIEW_ROWS),
    }),
    [path],
  );
  const { value, error } = useLive(read, 'files');
  const edit = (): void =>
    void startDraft(files, path).catch((cause) => notifyFailure(`${name} cannot be edited`, cause));
  return (
    <>
      <LocationBar path={path}>
        <span className={shared.muted}>
          {formatBytes(size)} · {formatDateTime(modified)}
        </span>
        {isArchive(file) ? (
          <Button icon={PackageOpen} onPress={() => unpack(files, path)}>
            Unzip
          </Button>
        ) : (
          <Button icon={Pencil} isDisabled={value?.table !== undefined} onPress={edit}>
            Edit
          </Button>
        )}
        <Button icon={Table2} onPress={() => uploadTables([file.path])}>
          Create table
        </Button>
        <Button icon={Download} onPress={() => downloadEntries(files, [file])}>
          Download
        </Button>
      </LocationBar>
      {error !== undefined && (
        <div className={styles.notice}>
          <Callout tone="note">This cannot be shown as a table. {messageOf(error)}</Callout>
        </div>
      )}
      {value?.table ? (
        <TablePreview table={value.table} />
      ) : value || error ? (
        <PagedBytes file={file} />
      ) : (
        <Loading />
      )}
    </>
  );
}
