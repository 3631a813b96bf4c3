import { History, SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { type DataColumn, DataTable } from '../../ui/DataTable.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { formatDateTime, formatDuration } from '../../ui/format.ts';
import { Loading } from '../../ui/Progress.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { SegmentedControl } from '../../ui/SegmentedControl.tsx';
import { Bar } from '../../ui/Toolbar.tsx';
import { useConnection } from '../workbench/connection.ts';
import { describeVariables } from '../workbench/describe-variables.ts';
import { jobHistoryOf } from '../workbench/job-history.ts';
import { ARCHIVE_SHELF, type ArchivePage, JOBS_SHELF, type Job } from '../workbench/jobs.ts';
import { oneLine } from '../workbench/one-line.ts';
import { StatementLog } from '../workbench/StatementLog.tsx';
import { useShelf } from '../workbench/use-live.ts';
import { openInWorksheet } from '../workbench/worksheet-requests.ts';
import styles from './JobsView.module.css';
import { allJobs, archivedJobs, type ListedJob } from './list-jobs.ts';

const TONES = {
  succeeded: 'success',
  failed: 'error',
  running: 'note',
  stopped: undefined,
  unfinished: undefined,
} as const;

const FILTERS = [
  { value: 'all', label: 'All' },
  { value: 'succeeded', label: 'Succeeded' },
  { value: 'failed', label: 'Failed' },
  { value: 'stopped', label: 'Stopped' },
  { value: 'running', label: 'Running' },
];

const COLUMNS: DataColumn<ListedJob>[] = [
  { label: 'Job ID', width: 96, isMuted: true, render: ({ id }) => <code>{id.split('-')[0]}</code> },
  { label: 'Title', width: '1fr', render: (job) => job.title, sortKey: (job) => job.title },
  {
    label: 'Query',
    width: '4fr',
    minWidth: 200,
    isMuted: true,
    render: (job) => <code>{oneLine(job.text)}</code>,
  },
  {
    label: 'Database',
    width: 130,
    render: (job) => job.databases.join(', '),
    sortKey: (job) => job.databases.join(),
  },
  { label: 'Variables', width: '1fr', isMuted: true, render: (job) => describeVariables(job.variables) },
  {
    label: 'Status',
    width: 112,
    render: ({ status }) => <Badge tone={TONES[status]}>{status.toUpperCase()}</Badge>,
    sortKey: (job) => job.status,
  },
  {
    label: 'Start time',
    width: 170,
    isMuted: true,
    render: (job) => formatDateTime(job.startedAt),
    sortKey: (job) => job.startedAt,
  },
  {
    label: 'Duration',
    width: 104,
    align: 'end',
    render: ({ milliseconds }) => (milliseconds === undefined ? '–' : formatDuration(milliseconds)),
    sortKey: (job) => job.milliseconds ?? Infinity,
  },
];

const SIDE_COLUMN: DataColumn<ListedJob> = {
  label: 'Ran on',
  width: 160,
  render: (job) => job.server ?? 'This browser',
  sortKey: (job) => job.server ?? '',
};

function useJobs(): ListedJob[] | undefined {
  const { running } = jobHistoryOf(useConnection());
  const { value: recent, error } = useShelf<Job>(JOBS_SHELF);
  const { value: pages, error: archiveError } = useShelf<ArchivePage>(ARCHIVE_SHELF);
  const archived = useMemo(() => pages && archivedJobs(pages), [pages]);
  const jobs = useMemo(
    () => archived && recent && allJobs(archived, recent, running),
    [archived, recent, running],
  );
  if (error ?? archiveError) throw error ?? archiveError;
  return jobs;
}

export function JobsView(): ReactNode {
  const jobs = useJobs();
  const [search, setSearch] = useState('');
  const [filter, setFilter] = useState('all');
  const [openId, setOpenId] = useState<string>();
  if (!jobs) return <Loading />;

  const opened = jobs.find(({ id }) => id === openId);
  const sought = search.toLowerCase();
  const matches = jobs.filter(
    ({ status, searched }) => (filter === 'all' || filter === status) && searched.includes(sought),
  );
  return (
    <>
      <Bar>
        <SearchField label="Search jobs" width={260} value={search} onChange={setSearch} />
        <SegmentedControl label="Status" options={FILTERS} value={filter} onChange={setFilter} />
      </Bar>
      <DataTable
        label="Jobs"
        columns={jobs.some((job) => job.server) ? COLUMNS.toSpliced(3, 0, SIDE_COLUMN) : COLUMNS}
        items={matches}
        keyOf={(job) => job.id}
        onOpen={(job) => setOpenId(job.id)}
        empty={
          jobs.length > 0 ? (
            <EmptyState icon={SearchX} title="No job matches" />
          ) : (
            <EmptyState icon={History} title="No jobs yet">
              Each time you press Execute in QUERY, the script and its log are kept here.
            </EmptyState>
          )
        }
      />
      {opened && <JobDialog job={opened} onClose={() => setOpenId(undefined)} />}
    </>
  );
}

function JobDialog({ job, onClose }: { readonly job: ListedJob; readonly onClose: () => void }): ReactNode {
  const { title, text, startedAt, databases, variables, readLog } = job;
  const statements = useMemo(() => readLog(), [readLog]);
  return (
    <Dialog
      title={`${title} · ${formatDateTime(startedAt)}`}
      size="large"
      onClose={onClose}
      actions={
        <Button
          variant="primary"
          onPress={() => openInWorksheet({ title, text, database: databases[0], variables })}
        >
          Open in worksheet
        </Button>
      }
    >
      {databases.length > 0 && (
        <p>
          Started in <code>{databases[0]}</code>
          {variables.length > 0 && (
            <>
              {' '}
              with <code>{describeVariables(variables)}</code>
            </>
          )}
        </p>
      )}
      <pre className={styles.script} tabIndex={0}>
        {text.trim()}
      </pre>
      <div className={styles.log}>
        <StatementLog statements={statements} />
      </div>
    </Dialog>
  );
}
