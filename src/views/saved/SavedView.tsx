import { Bookmark, Download, SearchX, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StoredDocument } from '../../connection/documents.ts';
import { Shelf } from '../../connection/shelf.ts';
import { IconButton } from '../../ui/Button.tsx';
import { type DataColumn, DataTable } from '../../ui/DataTable.tsx';
import { FormDialog } from '../../ui/Dialog.tsx';
import { download } from '../../ui/download.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { formatDateTime } from '../../ui/format.ts';
import { Loading } from '../../ui/Progress.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { Bar } from '../../ui/Toolbar.tsx';
import { useConnection } from '../workbench/connection.ts';
import { describeVariables } from '../workbench/describe-variables.ts';
import { oneLine } from '../workbench/one-line.ts';
import { SAVED_QUERIES_SHELF, type SavedQuery } from '../workbench/saved-queries.ts';
import { useShelf } from '../workbench/use-live.ts';
import { openInWorksheet } from '../workbench/worksheet-requests.ts';

type Saved = StoredDocument<SavedQuery>;

const COLUMNS: DataColumn<Saved>[] = [
  { label: 'Title', width: '1fr', render: ({ id }) => id, sortKey: ({ id }) => id },
  {
    label: 'Preview',
    width: '3fr',
    isMuted: true,
    render: ({ value }) => <code>{oneLine(value.text)}</code>,
  },
  {
    label: 'Database',
    width: 120,
    render: ({ value }) => value.database,
    sortKey: ({ value }) => value.database,
  },
  {
    label: 'Variables',
    width: '1fr',
    isMuted: true,
    render: ({ value }) => describeVariables(value.variables),
  },
  { label: 'Owner', width: 110, isMuted: true, render: ({ value }) => value.owner },
  {
    label: 'Saved',
    width: 170,
    isMuted: true,
    render: ({ value }) => formatDateTime(value.savedAt),
    sortKey: ({ value }) => value.savedAt,
  },
];

function open({ id, value: { text, database, variables = [] } }: Saved): void {
  openInWorksheet({ title: id, text, database, variables });
}

export function SavedView(): ReactNode {
  const connection = useConnection();
  const { value: queries, error } = useShelf<SavedQuery>(SAVED_QUERIES_SHELF);
  const [search, setSearch] = useState('');
  const [doomed, setDoomed] = useState<string>();
  if (error) throw error;
  if (!queries) return <Loading />;

  const actions: DataColumn<Saved> = {
    label: 'Actions',
    isLabelHidden: true,
    width: 76,
    align: 'end',
    render: ({ id, value }) => (
      <>
        <IconButton
          size="small"
          icon={Download}
          label="Download as .hql"
          onPress={() => download(`${id}.hql`, new Blob([value.text]))}
        />
        <IconButton size="small" icon={Trash2} label="Delete" onPress={() => setDoomed(id)} />
      </>
    ),
  };

  return (
    <>
      <Bar>
        <SearchField label="Search saved queries" width={260} value={search} onChange={setSearch} />
      </Bar>
      <DataTable
        label="Saved queries"
        columns={[...COLUMNS, actions]}
        items={queries.filter(({ id, value }) =>
          `${id} ${value.text}`.toLowerCase().includes(search.toLowerCase()),
        )}
        keyOf={({ id }) => id}
        onOpen={open}
        empty={
          queries.length > 0 ? (
            <EmptyState icon={SearchX} title="No saved query matches" />
          ) : (
            <EmptyState icon={Bookmark} title="No saved queries yet">
              Press Save As under a worksheet in QUERY to keep its text here.
            </EmptyState>
          )
        }
      />
      {doomed !== undefined && (
        <FormDialog
          title="Delete saved query"
          submitLabel="Delete"
          isDanger
          onSubmit={() => new Shelf(connection, SAVED_QUERIES_SHELF).remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          <p>“{doomed}” will be deleted for good.</p>
        </FormDialog>
      )}
    </>
  );
}
