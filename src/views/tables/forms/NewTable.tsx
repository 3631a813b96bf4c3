import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button } from '../../../ui/Button.tsx';
import { Callout } from '../../../ui/Callout.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { warnBeforeLeaving } from '../../workbench/leave-warning.ts';
import { navigate } from '../../workbench/navigation.ts';
import { UPLOAD_TABLE_PATH } from '../../workbench/upload-table.ts';
import { DatabaseSelect } from '../DatabaseSelect.tsx';
import { showInTables } from '../routes.ts';
import { runStatements } from '../run-statements.ts';
import { checkedName, createTable } from '../statements.ts';
import { AdvancedEditor } from './AdvancedEditor.tsx';
import { ColumnsEditor } from './ColumnsEditor.tsx';
import { FormPage } from './FormPage.tsx';
import { PropertiesEditor } from './PropertiesEditor.tsx';
import { type AdvancedForm, BLANK_TABLE, type TableForm, USUAL_STORAGE } from './table-form.ts';

interface Draft {
  readonly database?: string;
  readonly form: TableForm;
  readonly advanced: AdvancedForm;
}

const BLANK: Draft = { form: BLANK_TABLE, advanced: USUAL_STORAGE };

/** It waits here while the user looks at something else, such as the file that the table is for. */
const useDraft = create(() => BLANK);

warnBeforeLeaving(() => useDraft.getState().form !== BLANK_TABLE);

function leaveFor(...place: Parameters<typeof showInTables>): void {
  useDraft.setState(BLANK, true);
  showInTables(...place);
}

export function NewTable({ database: current }: { readonly database: string }): ReactNode {
  const connection = useConnection();
  const { database = current, form, advanced } = useDraft();
  // Once begun, a draft keeps its database, whichever is current when the user comes back.
  const revise = (change: Partial<Draft>): void => useDraft.setState({ database, ...change });
  const update = (change: Partial<TableForm>): void => revise({ form: { ...form, ...change } });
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
          content: <ColumnsEditor isNew columns={form.columns} onChange={(columns) => update({ columns })} />,
        },
        {
          id: 'advanced',
          label: 'ADVANCED',
          content: <AdvancedEditor form={advanced} onChange={(changed) => revise({ advanced: changed })} />,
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
      notice={
        advanced.format === 'TEXTFILE' &&
        advanced.fieldDelimiter === '' && (
          <Callout tone="note">To load a CSV file into this table, choose the comma under ADVANCED.</Callout>
        )
      }
      submitLabel="Create"
      write={() => createTable(database, form, advanced)}
      onSubmit={async (statements) => {
        await runStatements(connection, statements);
        leaveFor(database, checkedName(form.name, 'table'));
      }}
      onCancel={() => leaveFor(current)}
    >
      <TextField label="Name" isCode autoFocus value={form.name} onChange={(name) => update({ name })} />
      <DatabaseSelect isLabelled value={database} onChange={(chosen) => revise({ database: chosen })} />
      <TextField label="Comment" value={form.comment} onChange={(comment) => update({ comment })} />
    </FormPage>
  );
}
