import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { navigate } from '../../workbench/navigation.ts';
import { UPLOAD_TABLE_PATH } from '../../workbench/upload-table.ts';
import { DatabaseSelect } from '../DatabaseSelect.tsx';
import { showInTables } from '../routes.ts';
import { checkedName, createTable } from '../statements.ts';
import { AdvancedEditor } from './AdvancedEditor.tsx';
import { ColumnsEditor } from './ColumnsEditor.tsx';
import { FormPage } from './FormPage.tsx';
import { PropertiesEditor } from './PropertiesEditor.tsx';
import { BLANK_TABLE, type TableForm, USUAL_STORAGE } from './table-form.ts';

export function NewTable({ database: current }: { readonly database: string }): ReactNode {
  const [database = current, setDatabase] = useState<string>();
  const [form, setForm] = useState(BLANK_TABLE);
  const [advanced, setAdvanced] = useState(USUAL_STORAGE);
  const update = (change: Partial<TableForm>): void => setForm({ ...form, ...change });
  return (
    <FormPage
      title="New table"
      aside={
        <Button icon={Upload} onPress={() => navigate('tables', UPLOAD_TABLE_PATH)}>
          Upload Table
        </Button>
      }
      tabs={[
        {
          id: 'columns',
          label: 'COLUMNS',
          content: <ColumnsEditor columns={form.columns} onChange={(columns) => update({ columns })} />,
        },
        {
          id: 'advanced',
          label: 'ADVANCED',
          content: <AdvancedEditor form={advanced} onChange={setAdvanced} />,
        },
        {
          id: 'properties',
          label: 'TABLE PROPERTIES',
          content: (
            <PropertiesEditor
              properties={form.properties}
              onChange={(properties) => update({ properties })}
            />
          ),
        },
      ]}
      submitLabel="Create"
      write={() => createTable(database, form, advanced)}
      onDone={() => showInTables(database, checkedName(form.name, 'table'))}
      onCancel={() => showInTables(current)}
    >
      <TextField label="Name" isCode autoFocus value={form.name} onChange={(name) => update({ name })} />
      <DatabaseSelect isLabelled value={database} onChange={setDatabase} />
      <TextField label="Comment" value={form.comment} onChange={(comment) => update({ comment })} />
    </FormPage>
  );
}
