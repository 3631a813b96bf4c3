import { Plus, Table2, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { Split } from '../../ui/Split.tsx';
import { LocalOnly } from '../workbench/LocalOnly.tsx';
import { navigate, type ViewProps } from '../workbench/navigation.ts';
import { useSession } from '../workbench/session.ts';
import { NEW_TABLE_PATH, UPLOAD_TABLE_PATH, usePastedCells } from '../workbench/upload-table.ts';
import { TablePage } from './details/TablePage.tsx';
import { NewTable } from './forms/NewTable.tsx';
import { EDIT_PAGE } from './routes.ts';
import { TableList } from './TableList.tsx';
import { UploadTable } from './upload/UploadTable.tsx';

function NothingChosen(): ReactNode {
  const actions = (
    <>
      <Button variant="primary" icon={Upload} onPress={() => navigate('tables', UPLOAD_TABLE_PATH)}>
        Upload Table
      </Button>
      <Button icon={Plus} onPress={() => navigate('tables', NEW_TABLE_PATH)}>
        Define columns
      </Button>
    </>
  );
  return (
    <EmptyState icon={Table2} title="Choose a table, or make one" actions={actions}>
      Upload a CSV, Excel, JSON or Parquet file, or paste cells from a spreadsheet here.
    </EmptyState>
  );
}

/** Its path is `/database/table/tab`, as far as each is chosen, or that of a form for a new table. */
export function TablesView({ path }: ViewProps): ReactNode {
  const session = useSession();
  const [, named, table, page] = path.startsWith('/+') ? [] : path.split('/');
  const [lastNamed, setLastNamed] = useState(named);
  if (named && named !== lastNamed) setLastNamed(named);
  const database = named || lastNamed || session.database;
  usePastedCells();

  if (path === NEW_TABLE_PATH) return <NewTable database={database} />;
  if (path === UPLOAD_TABLE_PATH)
    return (
      <LocalOnly what="Upload Table">
        <UploadTable database={database} />
      </LocalOnly>
    );
  return (
    <Split
      name="tables"
      label="Resize the list of tables"
      orientation="horizontal"
      first={{
        content: (
          <TableList database={database} current={table} tab={page === EDIT_PAGE ? undefined : page} />
        ),
        defaultSize: '20%',
        minSize: 180,
      }}
      second={{
        content: table ? (
          <TablePage key={`${database}.${table}`} database={database} name={table} page={page} />
        ) : (
          <NothingChosen />
        ),
        minSize: '40%',
      }}
    />
  );
}
