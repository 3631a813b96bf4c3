import { type ReactNode, useState } from 'react';
import type { Table } from '../../../engine/metastore/model.ts';
import { TextField } from '../../../ui/TextField.tsx';
import { showInTables } from '../routes.ts';
import { alterTable } from '../statements.ts';
import { ColumnsEditor } from './ColumnsEditor.tsx';
import { FormPage } from './FormPage.tsx';
import { PropertiesEditor } from './PropertiesEditor.tsx';
import { formOf, type TableForm } from './table-form.ts';

/** The statements are written against the table as it is now, so after one fails, those before it are not run again. */
export function EditTable({ table }: { readonly table: Table }): ReactNode {
  const [form, setForm] = useState(() => formOf(table));
  const update = (change: Partial<TableForm>): void => setForm({ ...form, ...change });
  const leave = (): void => showInTables(table.database, table.name);
  return (
    <FormPage
      title={`Edit ${table.name}`}
      tabs={[
        {
          id: 'columns',
          label: 'COLUMNS',
          content: (
            <ColumnsEditor
              columns={form.columns}
              storedCount={table.storage.columns.length}
              onChange={(columns) => update({ columns })}
            />
          ),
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
      submitLabel="Save"
      write={() => alterTable(table, form)}
      onDone={leave}
      onCancel={leave}
    >
      <TextField label="Comment" value={form.comment} onChange={(comment) => update({ comment })} />
    </FormPage>
  );
}
