import { type ReactNode, useCallback, useEffect, useMemo, useRef } from 'react';
import { useStore } from 'zustand';
import { scopeAt } from '../../../notebook/scope.ts';
import type { EditorHandle } from '../../../ui/editor/editor-props.ts';
import { notify } from '../../../ui/notifications.ts';
import { Loading } from '../../../ui/Progress.tsx';
import { Split } from '../../../ui/Split.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { useNotebookRequests } from '../../workbench/notebook-requests.ts';
import { TableBrowser } from '../table-list/TableBrowser.tsx';
import type { NotebookProps } from './CellList.tsx';
import { NotebookPane } from './NotebookPane.tsx';
import { controllerOf } from './notebook-controller.ts';
import { notebooksOf, openNotebook } from './notebooks.ts';

/** Opens the notebooks that other views ask for, once the stored ones have been read. */
function useRequestedNotebooks(isLoaded: boolean): void {
  const connection = useConnection();
  const { waiting } = useNotebookRequests();
  useEffect(() => {
    const requests = useNotebookRequests.getState().waiting;
    if (!isLoaded || requests.length === 0) return;
    useNotebookRequests.setState({ waiting: [] });
    for (const request of requests) {
      const { title } = openNotebook(connection, request?.notebook);
      if (request?.remarks.length)
        notify({ tone: 'note', title: `Imported ${title}`, detail: request.remarks.join(' ') });
    }
  }, [connection, isLoaded, waiting]);
}

/** The tables that the selected cell sees. */
function NotebookTables({ notebook, controller, editor }: NotebookProps): ReactNode {
  const connection = useConnection();
  const position = useStore(controller.state, ({ selectedId }) =>
    Math.max(0, controller.positionOf(selectedId)),
  );
  const { database } = useMemo(() => scopeAt(notebook, position), [notebook, position]);
  const choose = useCallback(
    (chosen: string) => {
      notebooksOf(connection).change(controller.id, { database: chosen });
      const inForce = scopeAt(controller.notebook!, position).database;
      if (inForce === chosen) return;
      notify({
        tone: 'note',
        title: `The notebook now starts in ${chosen}`,
        detail: `This cell still runs in ${inForce}, because of a USE above it.`,
      });
    },
    [connection, controller, position],
  );
  return <TableBrowser editor={editor} database={database} onChooseDatabase={choose} />;
}

export function NotebooksView(): ReactNode {
  const connection = useConnection();
  const { all, activeId } = useStore(notebooksOf(connection).state);
  const notebook = all.find(({ id }) => id === activeId);
  const editor = useRef<EditorHandle>(null);
  useRequestedNotebooks(notebook !== undefined);
  if (!notebook) return <Loading />;

  const props = { notebook, editor, controller: controllerOf(connection, notebook.id) };
  return (
    <Split
      name="notebooks"
      titles={['Notebook', 'List of tables']}
      label="Resize the list of tables"
      orientation="horizontal"
      first={{ content: <NotebookPane {...props} all={all} />, minSize: '40%' }}
      second={{ content: <NotebookTables {...props} />, defaultSize: '20%', minSize: 160, collapsible: true }}
    />
  );
}
