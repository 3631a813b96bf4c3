import { ChevronDown, Download, HardDriveUpload } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { Menu, MenuItem } from '../../../ui/Menu.tsx';
import { useConnection } from '../../workbench/connection.ts';
import styles from '../results/results.module.css';
import { downloadRows, type Exportable } from './exports.ts';

const SaveToHdfsDialog = lazy(() => import('./SaveToHdfsDialog.tsx'));

export function ExportButtons({
  isDisabled,
  ...rows
}: Exportable & { readonly isDisabled?: boolean }): ReactNode {
  const connection = useConnection();
  const [isSaving, setSaving] = useState(false);
  const look = { variant: 'quiet', size: 'small', isDisabled } as const;
  return (
    <div className={styles.buttons}>
      {!connection.cluster && (
        <Button {...look} icon={HardDriveUpload} onPress={() => setSaving(true)}>
          <span className={styles.exportLabel}>Save To HDFS</span>
        </Button>
      )}
      <Button {...look} icon={Download} onPress={() => downloadRows(connection, rows, 'csv')}>
        <span>
          <span className={styles.exportLabel}>Download As </span>CSV
        </span>
      </Button>
      <Menu trigger={<IconButton {...look} icon={ChevronDown} label="Other formats" />}>
        <MenuItem onAction={() => downloadRows(connection, rows, 'xlsx')}>Download As Excel</MenuItem>
        <MenuItem onAction={() => downloadRows(connection, rows, 'json')}>Download As JSON</MenuItem>
        <MenuItem onAction={() => downloadRows(connection, rows, 'parquet')}>Download As Parquet</MenuItem>
      </Menu>
      <Suspense>{isSaving && <SaveToHdfsDialog rows={rows} onClose={() => setSaving(false)} />}</Suspense>
    </div>
  );
}
