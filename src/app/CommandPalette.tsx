import { Search, Table2 } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { Autocomplete, Button, Input, TextField, useFilter } from 'react-aria-components';
import type { LocalConnection } from '../connection/connection.ts';
import { Sheet } from '../ui/Dialog.tsx';
import { MenuItem, MenuList, MenuSection } from '../ui/Menu.tsx';
import { Shortcut } from '../ui/Shortcut.tsx';
import { type Command, offeredCommands, useCommands } from '../views/workbench/commands.ts';
import { previewTable } from '../views/workbench/preview-table.ts';
import { useSession } from '../views/workbench/session.ts';
import { useLive } from '../views/workbench/use-live.ts';
import styles from './CommandPalette.module.css';
import { MANUAL_COMMAND, useManualCommands } from './use-manual-commands.ts';

const LABEL = 'Search or run a command';
const KEY = 'Mod+K';
const NAME = 'palette.open';

export function CommandPalette(): ReactNode {
  const [commands, setCommands] = useState<readonly Command[]>();
  const open = (): void => setCommands(offeredCommands().filter(({ name }) => name !== NAME));
  useCommands([{ name: NAME, label: LABEL, key: KEY, perform: open }]);
  return (
    <>
      <Button className={styles.trigger} aria-label={LABEL} onPress={open}>
        <Search />
        <span className={styles.hint}>{LABEL}</span>
        <Shortcut keys={KEY} />
      </Button>
      {commands && <Palette commands={commands} onClose={() => setCommands(undefined)} />}
    </>
  );
}

function useTableCommands(): Command[] {
  const { database } = useSession();
  const read = useCallback(({ catalog }: LocalConnection) => catalog.listTables(database), [database]);
  return (useLive(read, 'catalog').value ?? []).map(({ name }) => ({
    name: `preview.${name}`,
    label: name,
    icon: Table2,
    perform: () => previewTable(database, name),
  }));
}

function Palette({ commands, onClose }: { commands: readonly Command[]; onClose: () => void }): ReactNode {
  const filter = useFilter({ sensitivity: 'base' });
  const tables = useTableCommands();
  const [typed, setTyped] = useState('');
  const manual = useManualCommands(typed);

  const item = ({ name, label, icon, key, perform }: Command): ReactNode => (
    <MenuItem
      key={name}
      id={name}
      icon={icon}
      shortcut={key}
      onAction={() => {
        onClose();
        perform();
      }}
    >
      {label}
    </MenuItem>
  );

  return (
    <Sheet label={LABEL} size="medium" onClose={onClose}>
      <Autocomplete
        inputValue={typed}
        onInputChange={setTyped}
        filter={(text, _, { key }) =>
          String(key).startsWith(MANUAL_COMMAND) ||
          typed.split(' ').every((word) => filter.contains(text, word))
        }
      >
        <TextField aria-label={LABEL} autoFocus className={styles.field}>
          <Search />
          <Input role="combobox" aria-expanded placeholder="Type a command, a table’s name or a question" />
        </TextField>
        <div className={styles.results}>
          <MenuList
            aria-label="Matches"
            renderEmptyState={() => <p className={styles.none}>Nothing matches.</p>}
          >
            <MenuSection title="Commands">{commands.map(item)}</MenuSection>
            {tables.length > 0 && <MenuSection title="Tables">{tables.map(item)}</MenuSection>}
            {manual.length > 0 && <MenuSection title="Manual">{manual.map(item)}</MenuSection>}
          </MenuList>
        </div>
      </Autocomplete>
    </Sheet>
  );
}
