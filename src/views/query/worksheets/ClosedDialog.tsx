import { FileX2 } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { formatDateTime } from '../../../ui/format.ts';
import { useConnection } from '../../workbench/connection.ts';
import { oneLine } from '../../workbench/one-line.ts';
import { useLive } from '../../workbench/use-live.ts';
import styles from './worksheets.module.css';
import type { Worksheet } from './worksheets.ts';
import { worksheetsOf } from './worksheets-of.ts';

const COLUMNS: DataColumn<Worksheet>[] = [
  { label: 'Title', width: '1fr', render: ({ title }) => title },
  { label: 'Preview', width: '2fr', isMuted: true, render: ({ text }) => <code>{oneLine(text)}</code> },
  {
    label: 'Closed',
    width: 170,
    isMuted: true,
    render: ({ closedAt }) => closedAt && formatDateTime(closedAt),
  },
];

export function ClosedDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const worksheets = worksheetsOf(useConnection());
  const read = useCallback(() => worksheets.listClosed(), [worksheets]);
  const closed = useLive(read, 'shelf:worksheets').value;
  return (
    <Dialog title="Reopen a closed worksheet" size="large" onClose={onClose}>
      <div className={styles.closed}>
        {closed && (
          <DataTable
            label="Closed worksheets"
            columns={COLUMNS}
            items={closed}
            keyOf={({ id }) => id}
            onOpen={(worksheet) => {
              worksheets.open(worksheet);
              onClose();
            }}
            empty={<EmptyState icon={FileX2} title="No worksheet has been closed" />}
          />
        )}
      </div>
    </Dialog>
  );
}
