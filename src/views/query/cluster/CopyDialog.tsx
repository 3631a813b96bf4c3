import { type ReactNode, useState } from 'react';
import type { ResultHandle } from '../../../connection/queries.ts';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { countOf } from '../../../ui/format.ts';
import { notify } from '../../../ui/notifications.ts';
import { TextField } from '../../../ui/TextField.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { navigate } from '../../workbench/navigation.ts';
import { mainSessionOf } from '../../workbench/session.ts';
import { runExport } from '../export/exports.ts';
import { copyResult } from './copy-result.ts';

interface Props {
  readonly result: ResultHandle;
  readonly query: string;
  readonly onClose: () => void;
}

export function CopyDialog({ result, query, onClose }: Props): ReactNode {
  const connection = useConnection();
  const { local, switchToBrowser } = connection.cluster!;
  const { database } = mainSessionOf(local).summary.getState();
  const [typed, setTyped] = useState(/\bfrom\s+(?:`?\w+`?\.)*`?(\w+)/i.exec(query)?.[1] ?? 'result');

  async function copy(): Promise<void> {
    const name = typed.trim().toLowerCase();
    if (!/^\w+$/.test(name)) throw new Error('A table’s name has only letters, digits and underscores.');
    if (await local.catalog.describeTable(database, name))
      throw new Error(`This browser has a table ${name} already. Choose another name.`);
    void runExport(name, async (watch) => {
      const { rowCount } = await copyResult(connection, result, `${database}.${name}`, watch);
      const show = (): void => {
        switchToBrowser();
        navigate('tables', `/${database}/${name}`);
      };
      notify({
        tone: 'success',
        title: `Copied ${countOf(rowCount, 'row')} to ${name} in this browser`,
        action: { label: 'Show', perform: show },
      });
    });
  }

  return (
    <FormDialog title="Copy to this browser" submitLabel="Copy" onSubmit={copy} onClose={onClose}>
      <TextField
        label="Table name"
        description={`A new table in ${database}. Arrays, maps and structs become text, as the cluster sends them.`}
        isCode
        autoFocus
        value={typed}
        onChange={setTyped}
      />
    </FormDialog>
  );
}
