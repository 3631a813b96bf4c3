import { FolderInput } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { countOf } from '../../../ui/format.ts';
import { Bar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { copyToHome } from '../../workbench/copy-to-home.ts';
import { useUploadQueue } from '../../workbench/upload-table.ts';
import { showInTables } from '../routes.ts';
import shared from '../tables.module.css';
import { SourcePicker } from './SourcePicker.tsx';
import { UploadForm } from './UploadForm.tsx';

/** Makes a table of each waiting file in turn, or asks for one. */
export function UploadTable({ database }: { readonly database: string }): ReactNode {
  const connection = useConnection();
  const [upload, ...later] = useUploadQueue().waiting;
  const goOn = (): void => useUploadQueue.setState({ waiting: later });
  if (!upload) {
    return (
      <div className={shared.page}>
        <Bar className={shared.titleBar}>
          <h2>Upload Table</h2>
          <ToolbarSpacer />
          <Button onPress={() => showInTables(database)}>Cancel</Button>
        </Bar>
        <SourcePicker />
      </div>
    );
  }
  const { source } = upload;
  return (
    <UploadForm
      key={upload.id}
      upload={upload}
      database={database}
      aside={
        <>
          {later.length > 0 && (
            <span className={shared.remark}>{countOf(later.length, 'more file')} to come</span>
          )}
          {source instanceof File && (
            <Button
              variant="quiet"
              icon={FolderInput}
              onPress={() => copyToHome(connection, [{ path: source.name, file: source }])}
            >
              Copy the file to HDFS
            </Button>
          )}
        </>
      }
      onCancel={goOn}
      onCreated={(...table) => {
        goOn();
        if (later.length === 0) showInTables(...table, 'sample');
      }}
    />
  );
}
