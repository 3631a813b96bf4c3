import { type ReactNode, useState } from 'react';
import { failureOf } from '../../../connection/failure.ts';
import type { Table } from '../../../engine/catalog.ts';
import { VALUES_WOULD_CHANGE } from '../../../engine/running.ts';
import { Callout } from '../../../ui/Callout.tsx';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { usePartitions } from '../details/use-partitions.ts';
import { ColumnsEditor } from '../forms/ColumnsEditor.tsx';
import { FormPage } from '../forms/FormPage.tsx';
import { PropertiesEditor } from '../forms/PropertiesEditor.tsx';
import { formOf, type TableForm } from '../forms/table-form.ts';
import { showInTables } from '../routes.ts';
import { runStatements } from '../run-statements.ts';
import { editOf, type TableEdit } from './alter-statements.ts';
import { mergeForms } from './merge-forms.ts';
import { sideEffectsOf } from './side-effects.ts';

interface Draft {
  /** The table as the form last saw it. */
  readonly base: TableForm;
  readonly form: TableForm;
  readonly wasMerged?: boolean;
}

interface Question {
  readonly reasons: readonly string[];
  readonly answer: (isAgreed: boolean) => void;
}

/** The form follows the table while it is open, so its statements hold only the user's own edits. */
export function EditTable({ table }: { readonly table: Table }): ReactNode {
  const connection = useConnection();
  const partitions = usePartitions(table).value;
  const current = formOf(table);
  const [draft, setDraft] = useState<Draft>({ base: current, form: current });
  const [question, setQuestion] = useState<Question>();
  const { base, form } = draft;
  if (JSON.stringify(base) !== JSON.stringify(current))
    setDraft({ base: current, form: mergeForms(base, form, current), wasMerged: true });
  const update = (change: Partial<TableForm>): void => setDraft({ ...draft, form: { ...form, ...change } });
  const leave = (): void => showInTables(table.database, table.name);

  function edit(): TableEdit {
    if (!partitions) throw new Error('The partitions are being read.');
    return editOf(table, partitions, form);
  }

  function write(): string[] {
    const { columnStatements, propertyStatements } = edit();
    if (columnStatements.length + propertyStatements.length === 0)
      throw new Error('Nothing has been changed yet.');
    return [...columnStatements, ...propertyStatements];
  }

  function ask(reasons: readonly string[]): Promise<boolean> {
    return new Promise<boolean>((answer) => setQuestion({ reasons, answer })).finally(() =>
      setQuestion(undefined),
    );
  }

  /** False if the user would rather keep the values that a new type cannot hold. */
  async function changeColumns(statements: readonly string[]): Promise<boolean> {
    try {
      await runStatements(connection, statements);
    } catch (error) {
      const { headline, explanation, fix } = failureOf(error);
      if (!headline.endsWith(VALUES_WOULD_CHANGE) || fix?.kind !== 'run') throw error;
      if (!(await ask([explanation!]))) return false;
      await runStatements(connection, [fix.script]);
    }
    return true;
  }

  async function save(): Promise<void> {
    const planned = edit();
    const effects = sideEffectsOf(table, planned, (await connection.catalog.snapshot()).tables);
    if (effects.length > 0 && !(await ask(effects))) return;
    if (!(await changeColumns(planned.columnStatements))) return;
    // Should a property be refused, the next Save must not move the columns again.
    const columns = form.columns.map((column) => ({ ...column, origin: column.name.trim().toLowerCase() }));
    setDraft({ base: { ...base, columns }, form: { ...form, columns } });
    await runStatements(connection, planned.propertyStatements);
    leave();
  }

  return (
    <>
      <FormPage
        title={`Edit ${table.name}`}
        tabs={[
          {
            id: 'columns',
            label: 'COLUMNS',
            content: <ColumnsEditor columns={form.columns} onChange={(columns) => update({ columns })} />,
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
          draft.wasMerged && (
            <Callout tone="note">
              The table has changed since you opened this form, which now shows that too.
            </Callout>
          )
        }
        submitLabel="Save"
        write={write}
        onSubmit={save}
        onCancel={leave}
      >
        <TextField label="Comment" value={form.comment} onChange={(comment) => update({ comment })} />
      </FormPage>
      {question && (
        <FormDialog
          title={`Change ${table.name} anyway?`}
          submitLabel="Save anyway"
          isDanger
          onSubmit={() => question.answer(true)}
          onClose={() => question.answer(false)}
        >
          {question.reasons.map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
          <p>History can undo the change.</p>
        </FormDialog>
      )}
    </>
  );
}
