import { Plus, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { findSetting, SETTING_DEFINITIONS, type SettingDefinition } from '../../engine/catalog.ts';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { SearchField } from '../../ui/SearchField.tsx';
import { Bar, ToolbarSpacer } from '../../ui/Toolbar.tsx';
import { SETTINGS_SHELF } from '../workbench/saved-settings.ts';
import { useShelf } from '../workbench/use-live.ts';
import { AddSettingDialog } from './AddSettingDialog.tsx';
import { SettingRow } from './SettingRow.tsx';
import { StorageSection } from './StorageSection.tsx';
import styles from './settings.module.css';

/** The two that a handout's paths depend on come first, under plain names. */
const PLAIN_NAMES = new Map([
  ['user.name', 'User name'],
  ['hive.metastore.warehouse.dir', 'Warehouse path'],
]);

const STORAGE_WORDS = 'persistent storage and backup, back up, restore, space in use, undo history';

function sectionsFor(savedKeys: readonly string[]): [title: string, settings: SettingDefinition[]][] {
  const added = savedKeys
    .filter((key) => !findSetting(key))
    .map((key): SettingDefinition => ({ key, type: 'string', default: '', description: '' }));
  return [
    ['Workspace', [...PLAIN_NAMES.keys()].flatMap((key) => findSetting(key) ?? [])],
    ['Added by you', added],
    ['Hive', SETTING_DEFINITIONS.filter(({ key }) => !PLAIN_NAMES.has(key))],
  ];
}

export function SettingsView(): ReactNode {
  const { value: documents, error } = useShelf<string>(SETTINGS_SHELF);
  const [search, setSearch] = useState('');
  const [isAdding, setAdding] = useState(false);
  if (error) throw error;
  if (!documents) return <Loading />;

  const saved = new Map(documents.map(({ id, value }) => [id, value]));
  const matches = ({ key, aliases, description }: SettingDefinition): boolean =>
    [key, aliases, PLAIN_NAMES.get(key), description].join(' ').toLowerCase().includes(search.toLowerCase());
  const sections = sectionsFor([...saved.keys()])
    .map(([title, settings]) => ({ title, settings: settings.filter(matches) }))
    .filter(({ settings }) => settings.length > 0);
  const showsStorage = STORAGE_WORDS.includes(search.toLowerCase());

  return (
    <>
      <Bar>
        <SearchField label="Search settings" width={260} value={search} onChange={setSearch} />
        <ToolbarSpacer />
        <Button icon={Plus} onPress={() => setAdding(true)}>
          Add New
        </Button>
      </Bar>
      {sections.length === 0 && !showsStorage ? (
        <EmptyState icon={SearchX} title="No setting matches">
          Add New sets any other key.
        </EmptyState>
      ) : (
        <div className={styles.page}>
          {showsStorage && <StorageSection />}
          {sections.map(({ title, settings }, index) => (
            <section key={title}>
              <h2>{title}</h2>
              {index === 0 && (
                <p className={styles.advice}>
                  Settings apply at once, in every tab. SET in a worksheet overrides them until you reload.
                </p>
              )}
              <ul className={styles.rows}>
                {settings.map((setting) => (
                  <SettingRow
                    key={setting.key}
                    setting={setting}
                    name={PLAIN_NAMES.get(setting.key)}
                    saved={saved.get(setting.key)}
                  />
                ))}
              </ul>
            </section>
          ))}
        </div>
      )}
      {isAdding && <AddSettingDialog onClose={() => setAdding(false)} />}
    </>
  );
}
