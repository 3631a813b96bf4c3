import { Plus, SquareFunction } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import { callName } from '../../engine/catalog.ts';
import type { FoundFunction } from '../../engine/language.ts';
import { Button } from '../../ui/Button.tsx';
import { type DataColumn, DataTable } from '../../ui/DataTable.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { Split } from '../../ui/Split.tsx';
import { Bar } from '../../ui/Toolbar.tsx';
import { warnBeforeLeaving } from '../workbench/leave-warning.ts';
import { navigate, type ViewProps } from '../workbench/navigation.ts';
import { useSession } from '../workbench/session.ts';
import { useUserFunctions } from '../workbench/user-functions.ts';
import { type Draft, draftOf, newDraft } from './draft.ts';
import { UdfForm } from './UdfForm.tsx';

const NEW = '/new';

/** A temporary function has no database, and so its path starts with the dot. */
const pathOf = ({ database = '', name }: Pick<Draft, 'database' | 'name'>): string =>
  `/${database}.${name.trim().toLowerCase()}`;

const COLUMNS: DataColumn<FoundFunction>[] = [
  { label: 'Name', render: ({ name }) => <code>{name}</code>, sortKey: ({ name }) => name },
  {
    label: 'Kind',
    width: 96,
    isMuted: true,
    render: ({ definition }) => (definition.language === 'hiveql' ? 'Macro' : 'JavaScript'),
  },
  {
    label: 'Database',
    width: 110,
    isMuted: true,
    render: ({ database }) => database ?? 'temporary',
    sortKey: ({ database }) => database ?? '',
  },
];

/** By path, so that looking at another function loses nothing. */
const useDrafts = create<ReadonlyMap<string, Draft>>(() => new Map());
const setDrafts = (drafts: ReadonlyMap<string, Draft>): void => useDrafts.setState(drafts, true);

warnBeforeLeaving(() => useDrafts.getState().size > 0);

export function UdfsView({ path }: ViewProps): ReactNode {
  const { database } = useSession();
  const { value: functions, error } = useUserFunctions();
  const [search, setSearch] = useState('');
  const drafts = useDrafts();
  if (error) throw error;
  if (!functions) return <Loading />;

  const stored = functions.find((found) => pathOf(found) === path);
  const saved = stored && draftOf(stored);
  const draft = (saved || path === NEW) && (drafts.get(path) ?? saved ?? newDraft(database));
  const newButton = (
    <Button size="caps" icon={Plus} onPress={() => navigate('udfs', NEW)}>
      NEW UDF
    </Button>
  );

  function leave(next: Draft | undefined): void {
    setDrafts(new Map([...drafts].filter(([key]) => key !== path)));
    navigate('udfs', next ? pathOf(next) : '');
  }

  const list = (
    <>
      <Bar>
        <SearchField label="Search UDFs" width={240} value={search} onChange={setSearch} />
        {newButton}
      </Bar>
      <DataTable
        label="UDFs"
        columns={COLUMNS}
        items={functions.filter((found) => callName(found, '').includes(search.trim().toLowerCase()))}
        keyOf={pathOf}
        selected={new Set([path])}
        onSelect={([key]) => navigate('udfs', key ?? path)}
        empty={
          <EmptyState icon={SquareFunction} title={functions.length > 0 ? 'No UDF matches' : 'No UDFs yet'} />
        }
      />
    </>
  );
  const detail = draft ? (
    <UdfForm
      key={path}
      draft={draft}
      saved={saved}
      onChange={(changed) => setDrafts(new Map(drafts).set(path, changed))}
      onDone={leave}
    />
  ) : (
    <EmptyState icon={SquareFunction} title="Write a function of your own">
      Press NEW UDF to write one in JavaScript or as a HiveQL macro, then call it from any query.
    </EmptyState>
  );
  return (
    <Split
      name="udfs"
      label="Resize the list of UDFs"
      orientation="horizontal"
      first={{ content: list, defaultSize: 380, minSize: 200 }}
      second={{ content: detail, minSize: '40%' }}
    />
  );
}
