import { SearchX } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { FunctionEntry } from '../../../assist/manual.ts';
import type { LocalConnection } from '../../../connection/connection.ts';
import { Badge } from '../../../ui/Badge.tsx';
import { Button } from '../../../ui/Button.tsx';
import { type DataColumn, DataTable } from '../../../ui/DataTable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { Loading } from '../../../ui/Progress.tsx';
import { SearchField } from '../../../ui/SearchField.tsx';
import { useLive } from '../../workbench/use-live.ts';
import { openInWorksheet } from '../../workbench/worksheet-requests.ts';
import { type PaneProps, insertCall } from '../pane-props.ts';
import { assistantOf } from './assistance.ts';
import styles from './FunctionReference.module.css';

const COLUMNS: DataColumn<FunctionEntry>[] = [
  { label: 'Function', render: ({ name }) => <code>{name}</code> },
  { label: 'Family', isMuted: true, render: ({ family }) => family },
];

const keyOf = ({ family, name }: FunctionEntry): string => `${family} ${name}`;

/** Those with every word somewhere; first the very name, then names that hold it. */
function matching(entries: readonly FunctionEntry[], search: string): FunctionEntry[] {
  const words = search.toLowerCase().trim().split(/\s+/);
  const namesOf = ({ name, aliases }: FunctionEntry): string[] => [name, ...aliases];
  const rank = (entry: FunctionEntry): number =>
    namesOf(entry).includes(words[0]!) ? 0 : namesOf(entry).join().includes(words[0]!) ? 1 : 2;
  return entries
    .filter((entry) => {
      const text = [...namesOf(entry), entry.family, entry.description].join(' ').toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort(
      (a, b) => rank(a) - rank(b) || Number(b.isCalled) - Number(a.isCalled) || a.name.localeCompare(b.name),
    );
}

function Entry({
  entry: { usage, family, description, aliases, example },
}: {
  readonly entry: FunctionEntry;
}): ReactNode {
  return (
    <section className={styles.entry} aria-label="Description">
      <Badge>{family}</Badge>
      <h3>{usage}</h3>
      <p>{description}</p>
      {aliases.length > 0 && <p>Also written {aliases.join(', ')}.</p>}
      {example && (
        <>
          <h4>Example</h4>
          <pre>{example.query}</pre>
          <h4>Result</h4>
          <pre>{example.result}</pre>
        </>
      )}
    </section>
  );
}

export function FunctionReference({
  editor,
  onClose,
}: Pick<PaneProps, 'editor'> & { readonly onClose: () => void }): ReactNode {
  const read = useCallback(
    async (connection: LocalConnection) =>
      (await assistantOf(connection).ask((assistant) => assistant.listFunctions())) ?? [],
    [],
  );
  const { value: entries } = useLive(read, 'catalog');
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState<ReadonlySet<string>>();
  const shown = matching(entries ?? [], search);
  const entry = shown.find((each) => chosen?.has(keyOf(each))) ?? shown[0];

  function insert({ name, isCalled }: FunctionEntry): void {
    if (!isCalled) return;
    onClose();
    insertCall(editor, name);
  }

  function tryExample(query: string): void {
    onClose();
    openInWorksheet({ text: `${query};`, run: true });
  }

  const example = entry?.example?.query;
  const actions = (
    <>
      <Button isDisabled={!example} onPress={() => tryExample(example!)}>
        Run the example
      </Button>
      <Button variant="primary" isDisabled={!entry?.isCalled} onPress={() => insert(entry!)}>
        Insert
      </Button>
    </>
  );
  return (
    <Dialog title="Function reference" size="large" actions={actions} onClose={onClose}>
      <SearchField
        autoFocus
        label="Search functions"
        value={search}
        onChange={setSearch}
        onSubmit={() => entry && insert(entry)}
      />
      <div className={styles.panes}>
        {entries ? (
          <div className={styles.list}>
            <DataTable
              label="Functions"
              columns={COLUMNS}
              items={shown}
              keyOf={keyOf}
              selected={new Set(entry && [keyOf(entry)])}
              onSelect={setChosen}
              onOpen={insert}
              empty={<EmptyState icon={SearchX} title="No function matches" />}
            />
          </div>
        ) : (
          <Loading />
        )}
        {entry && <Entry entry={entry} />}
      </div>
    </Dialog>
  );
}
