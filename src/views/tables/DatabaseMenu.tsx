import { Ellipsis, Pencil, Plus, Settings2, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { TableSummary } from '../../connection/catalog.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Checkbox } from '../../ui/Checkbox.tsx';
import { countOf } from '../../ui/format.ts';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { useConnection } from '../workbench/connection.ts';
import { PropertiesEditor } from './forms/PropertiesEditor.tsx';
import type { PropertyForm } from './forms/table-form.ts';
import { showInTables } from './routes.ts';
import { type Closable, StatementDialog } from './StatementDialog.tsx';
import {
  alterDatabase,
  checkedName,
  createDatabase,
  dropDatabase,
  moveDatabase,
  renameDatabase,
} from './statements.ts';

interface DatabaseProps {
  readonly database: string;
  readonly tables: readonly TableSummary[];
}

function CreateDialog({ onClose }: Closable): ReactNode {
  const [name, setName] = useState('');
  const [comment, setComment] = useState('');
  const [location, setLocation] = useState('');
  return (
    <StatementDialog
      title="Create database"
      submitLabel="Create"
      write={() => createDatabase(name, comment, location)}
      onDone={() => showInTables(checkedName(name, 'database'))}
      onClose={onClose}
    >
      <TextField label="Name" isCode autoFocus value={name} onChange={setName} />
      <TextField label="Comment" value={comment} onChange={setComment} />
      <TextField
        label="Location"
        isCode
        placeholder="In the warehouse"
        value={location}
        onChange={setLocation}
      />
    </StatementDialog>
  );
}

function EditDialog({ database, onClose }: DatabaseProps & Closable): ReactNode {
  const [owner, setOwner] = useState('');
  const [properties, setProperties] = useState<readonly PropertyForm[]>([{ key: '', value: '' }]);
  return (
    <StatementDialog
      title={`Edit ${database}`}
      submitLabel="Save"
      write={() => alterDatabase(database, owner, properties)}
      onClose={onClose}
    >
      <TextField label="Owner" autoFocus placeholder="Unchanged" value={owner} onChange={setOwner} />
      <PropertiesEditor properties={properties} onChange={setProperties} />
    </StatementDialog>
  );
}

function RenameDialog({ database, tables, onClose }: DatabaseProps & Closable): ReactNode {
  const [name, setName] = useState(database);
  const { cluster } = useConnection();
  return (
    <StatementDialog
      title={`Rename ${database}`}
      submitLabel="Rename"
      write={() => (cluster ? moveDatabase(database, name, tables) : renameDatabase(database, name))}
      onDone={() => showInTables(checkedName(name, 'database'))}
      onClose={onClose}
    >
      <TextField
        label="Name"
        isCode
        autoFocus
        description={
          cluster &&
          'Hive cannot rename a database, so its tables move to a new one. Its comment, properties and functions do not.'
        }
        value={name}
        onChange={setName}
      />
    </StatementDialog>
  );
}

function DropDialog({ database, tables, onClose }: DatabaseProps & Closable): ReactNode {
  const [cascade, setCascade] = useState(false);
  return (
    <StatementDialog
      title={`Drop ${database}?`}
      submitLabel="Drop"
      isDanger
      write={() => dropDatabase(database, cascade)}
      onDone={() => showInTables('default')}
      onClose={onClose}
    >
      {tables.length === 0 ? (
        <p>It has no tables.</p>
      ) : (
        <Checkbox isSelected={cascade} onChange={setCascade}>
          Drop its {countOf(tables.length, 'table')} too
        </Checkbox>
      )}
    </StatementDialog>
  );
}

const ACTIONS = [
  { label: 'Create database', icon: Plus, Dialog: CreateDialog },
  { label: 'Edit database', icon: Settings2, Dialog: EditDialog },
  { label: 'Rename database', icon: Pencil, Dialog: RenameDialog, sparesDefault: true },
  { label: 'Drop database', icon: Trash2, Dialog: DropDialog, sparesDefault: true },
];

export function DatabaseMenu(props: DatabaseProps): ReactNode {
  const [open, setOpen] = useState<(typeof ACTIONS)[number]>();
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="Database actions" />}>
        {ACTIONS.map((action) => (
          <MenuItem
            key={action.label}
            icon={action.icon}
            isDisabled={action.sparesDefault && props.database === 'default'}
            onAction={() => setOpen(action)}
          >
            {action.label}
          </MenuItem>
        ))}
      </Menu>
      {open && <open.Dialog {...props} onClose={() => setOpen(undefined)} />}
    </>
  );
}
