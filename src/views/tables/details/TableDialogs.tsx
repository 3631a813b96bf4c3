import { type ReactNode, useState } from 'react';
import { TextField } from '../../../ui/TextField.tsx';
import { DatabaseSelect } from '../DatabaseSelect.tsx';
import { showInTables } from '../routes.ts';
import { type Closable, StatementDialog } from '../StatementDialog.tsx';
import { checkedName, dropTable, renameTable } from '../statements.ts';
import type { TabProps } from './DefinitionTabs.tsx';

const CONSEQUENCES = {
  managed: 'This table is managed, so its files are deleted with it.',
  external: 'This table is external, so its files stay where they are.',
  view: 'The tables that this view reads stay as they are.',
  'materialized-view': 'Its stored rows are deleted. The tables that it reads stay as they are.',
};

export function RenameDialog({ table, onClose }: TabProps & Closable): ReactNode {
  const [name, setName] = useState(table.name);
  const [database, setDatabase] = useState(table.database);
  return (
    <StatementDialog
      title={`Rename ${table.name}`}
      submitLabel="Rename"
      write={() => renameTable(table, database, name)}
      onDone={() => showInTables(database, checkedName(name, 'table'))}
      onClose={onClose}
    >
      <TextField label="Name" isCode autoFocus value={name} onChange={setName} />
      <DatabaseSelect isLabelled value={database} onChange={setDatabase} />
    </StatementDialog>
  );
}

export function DropDialog({ table, onClose }: TabProps & Closable): ReactNode {
  const isPurged = table.properties.get('external.table.purge')?.toLowerCase() === 'true';
  return (
    <StatementDialog
      title={`Drop ${table.name}?`}
      submitLabel="Drop"
      isDanger
      write={() => dropTable(table)}
      onDone={() => showInTables(table.database)}
      onClose={onClose}
    >
      <p>
        {isPurged
          ? 'This table has external.table.purge set, so its files are deleted with it.'
          : CONSEQUENCES[table.kind]}
      </p>
    </StatementDialog>
  );
}
