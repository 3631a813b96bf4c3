import { ArrowUp, File as FileIcon, Folder } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { Form } from 'react-aria-components';
import type { LocalConnection } from '../../../connection/connection.ts';
import { type FileStatus, homeDirectory, parentOf } from '../../../engine/file-system.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { DropZone } from '../../../ui/DropZone.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { formatBytes } from '../../../ui/format.ts';
import { SegmentedControl } from '../../../ui/SegmentedControl.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { useSession } from '../../workbench/session.ts';
import { uploadTables } from '../../workbench/upload-table.ts';
import { useLive } from '../../workbench/use-live.ts';
import { Loaded } from '../Loaded.tsx';
import shared from '../tables.module.css';
import styles from './upload.module.css';

const PLACES = [
  { value: 'local', label: 'Upload from Local' },
  { value: 'hdfs', label: 'Upload from HDFS' },
] as const;

const COLUMNS: readonly DataColumn<FileStatus>[] = [
  {
    label: 'Name',
    render: ({ name, kind }) => (
      <span className={shared.named}>
        {kind === 'file' ? <FileIcon /> : <Folder />}
        <span>{name}</span>
      </span>
    ),
  },
  {
    label: 'Size',
    width: 100,
    align: 'end',
    isMuted: true,
    render: ({ kind, size }) => kind === 'file' && formatBytes(size),
  },
];

function HdfsPicker(): ReactNode {
  const { files } = useConnection();
  const home = homeDirectory(useSession().user);
  const [folder = home, setFolder] = useState<string>();
  const [typed, setTyped] = useState<string>();
  const read = useCallback((connection: LocalConnection) => connection.files.list(folder), [folder]);
  const live = useLive(read, 'files');

  /** Whatever is not a file is listed, which says what is wrong with it. */
  async function open(path: string): Promise<void> {
    const status = await files.stat(path).catch(() => undefined);
    if (status?.kind === 'file') return uploadTables([status.path]);
    setFolder(status?.path ?? path);
    setTyped(undefined);
  }

  return (
    <>
      <Form
        className={styles.path}
        onSubmit={(event) => {
          event.preventDefault();
          void open((typed ?? folder).trim());
        }}
      >
        <IconButton icon={ArrowUp} label="Parent folder" onPress={() => open(parentOf(folder))} />
        <TextField label="HDFS Path" isCode value={typed ?? folder} onChange={setTyped} />
        <Button type="submit">Preview</Button>
      </Form>
      <div className={styles.folder}>
        <Loaded what="The folder" live={live}>
          {(entries) => (
            <DataTable
              label="Files"
              columns={COLUMNS}
              items={entries}
              keyOf={({ path }) => path}
              onOpen={({ path }) => open(path)}
              empty={
                <EmptyState icon={Folder} title="This folder is empty">
                  Type another path, or upload from Local.
                </EmptyState>
              }
            />
          )}
        </Loaded>
      </div>
    </>
  );
}

export function SourcePicker(): ReactNode {
  const [place, setPlace] = useState<(typeof PLACES)[number]['value']>('local');
  return (
    <div className={styles.picker}>
      <SegmentedControl label="Source" options={PLACES} value={place} onChange={setPlace} />
      {place === 'hdfs' ? (
        <HdfsPicker />
      ) : (
        <DropZone
          label="Drop a file here, or paste cells from a spreadsheet"
          onFiles={(files) => uploadTables(files.map(({ file }) => file))}
        />
      )}
      <p className={styles.formats}>
        CSV, TSV, Excel (.xlsx), JSON, JSON Lines, XML, Parquet, ORC and Avro. Text may be compressed.
      </p>
    </div>
  );
}
