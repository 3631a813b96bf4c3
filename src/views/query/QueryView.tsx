import { type ReactNode, useCallback, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import type { EditorHandle } from '../../ui/editor/editor-props.ts';
import { Loading } from '../../ui/Progress.tsx';
import { Split } from '../../ui/Split.tsx';
import { useConnection } from '../workbench/connection.ts';
import { usePastedCells } from '../workbench/upload-table.ts';
import { takeWorksheetRequests, useWorksheetRequests } from '../workbench/worksheet-requests.ts';
import { EditorPane } from './EditorPane.tsx';
import { execute } from './execute.ts';
import { ResultsPane } from './results/ResultsPane.tsx';
import { runsOf } from './runs.ts';
import { TableBrowser } from './table-list/TableBrowser.tsx';
import type { PaneProps } from './pane-props.ts';
import { useDatabase } from './worksheets/use-database.ts';
import { moveWorksheet, openWorksheet, worksheetsOf } from './worksheets/worksheets-of.ts';

/** Opens the worksheets that other views ask for, once the stored ones have been read. */
function useRequestedWorksheets(isLoaded: boolean): void {
  const connection = useConnection();
  const { waiting } = useWorksheetRequests();
  useEffect(() => {
    if (!isLoaded || waiting.length === 0) return;
    for (const request of takeWorksheetRequests()) {
      const worksheet = openWorksheet(connection, request);
      if (connection.share?.isCodeHeld()) continue;
      // Whoever asked may have meant this browser, so a cluster runs only a plain SELECT unasked.
      if (request.run && (!connection.cluster || /^select\b[^;]*;?\s*$/i.test(worksheet.text)))
        void execute(connection, worksheet, { text: worksheet.text, offset: 0 });
    }
  }, [connection, isLoaded, waiting]);
}

function WorksheetTables({ worksheet, editor }: PaneProps): ReactNode {
  const connection = useConnection();
  const { id } = worksheet;
  const move = useCallback((database: string) => moveWorksheet(connection, id, database), [connection, id]);
  return <TableBrowser editor={editor} database={useDatabase(worksheet)} onChooseDatabase={move} />;
}

export function QueryView(): ReactNode {
  const connection = useConnection();
  const { all, activeId } = useStore(worksheetsOf(connection).state);
  const worksheet = all.find(({ id }) => id === activeId);
  const run = useStore(runsOf(connection).state, (runs) => worksheet && runs.get(worksheet.id));
  const editor = useRef<EditorHandle>(null);
  useRequestedWorksheets(worksheet !== undefined);
  usePastedCells();
  if (!worksheet) return <Loading />;

  const paneProps: PaneProps = {
    worksheet,
    run,
    editor,
    execute: (script) => execute(connection, worksheet, script),
  };
  const work = (
    <Split
      name="editor"
      label="Resize the editor"
      orientation="vertical"
      first={{ content: <EditorPane {...paneProps} all={all} />, defaultSize: '48%', minSize: 130 }}
      second={{ content: <ResultsPane {...paneProps} />, minSize: 100 }}
    />
  );
  return (
    <Split
      name="query"
      titles={['Worksheet', 'List of tables']}
      label="Resize the list of tables"
      orientation="horizontal"
      first={{ content: work, minSize: '40%' }}
      second={{
        content: <WorksheetTables {...paneProps} />,
        defaultSize: '20%',
        minSize: 160,
        collapsible: true,
      }}
    />
  );
}
