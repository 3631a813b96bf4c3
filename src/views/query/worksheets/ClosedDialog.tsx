import { FileX2 } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { formatDateTime } from '../../../ui/format.ts';
import { useConnection } from '../../workbench/connection.ts';
import { oneLine } from '../../workbench/one-line.ts';
import type { OpenDocuments, TitledDocument } from '../../workbench/open-documents.ts';
import { useLive } from '../../workbench/use-live.ts';
import styles from './worksheets.module.css';
import { worksheetsOf } from './worksheets-of.ts';

interface Props<T extends TitledDocument> {
  readonly noun: 'worksheet' | 'notebook';
  readonly documents: OpenDocuments<T>;
  readonly textOf: (document: T) => string;
  readonly onClose: () => void;
}

export function ClosedDocuments<T extends TitledDocument>({
  noun,
  documents,
  textOf,
  onClose,
}: Props<T>): ReactNode {
  const read = useCallback(() => documents.listClosed(), [documents]);
  const closed = useLive(read, `shelf:${noun}s`).value;
  const columns: DataColumn<T>[] = [
    { label: 'Title', width: '1fr', render: ({ title }) => title },
    {
      label: 'Preview',
      width: '2fr',
      isMuted: true,
      render: (document) => <code>{oneLine(textOf(document))}</code>,
    },
    {
      label: 'Closed',
      width: 170,
      isMuted: true,
      render: ({ closedAt }) => closedAt && formatDateTime(closedAt),
    },
  ];
  return (
    <Dialog title={`Reopen a closed ${noun}`} size="large" onClose={onClose}>
      <div className={styles.closed}>
        {closed && (
          <DataTable
            label={`Closed ${noun}s`}
            columns={columns}
            items={closed}
            keyOf={({ id }) => id}
            onOpen={(document) => {
              documents.open(document);
              onClose();
            }}
            empty={<EmptyState icon={FileX2} title={`No ${noun} has been closed`} />}
          />
        )}
      </div>
    </Dialog>
  );
}

export function ClosedDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const worksheets = worksheetsOf(useConnection());
  return (
    <ClosedDocuments noun="worksheet" documents={worksheets} textOf={({ text }) => text} onClose={onClose} />
  );
}
