import { type ReactNode, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { CodeEditor } from '../../ui/editor/CodeEditor.tsx';
import type { EditorHandle } from '../../ui/editor/editor-props.ts';
import { Loading } from '../../ui/Progress.tsx';
import { Split } from '../../ui/Split.tsx';
import { Toolbar, ToolbarSpacer } from '../../ui/Toolbar.tsx';
import { useCommands } from '../workbench/commands.ts';
import { useConnection } from '../workbench/connection.ts';
import { HIVEQL } from '../workbench/hiveql.ts';
import { takeWorksheetRequests, useWorksheetRequests } from '../workbench/worksheet-requests.ts';
import { useAssistance } from './assistance/assistance.ts';
import styles from './EditorPane.module.css';
import { ExecuteButton, executionCommands } from './ExecuteButton.tsx';
import { execute } from './execute.ts';
import type { PaneProps } from './pane-props.ts';
import { queryCommands } from './query-commands.ts';
import { ResultsPane } from './results/ResultsPane.tsx';
import { runsOf } from './runs.ts';
import { underlinesOf } from './spans.ts';
import { VariablesForm } from './worksheets/VariablesForm.tsx';
import { worksheetsOf } from './worksheets/worksheets-of.ts';

interface Props {
  /** Stands at the end of the row that Execute is in. */
  readonly aside: ReactNode;
}

/** It does not take the focus, which would scroll the page around it. */
function EmbeddedEditor({ aside, ...paneProps }: PaneProps & Props): ReactNode {
  const { worksheet, run, editor } = paneProps;
  const connection = useConnection();
  const worksheets = worksheetsOf(connection);
  const commands = queryCommands(connection, paneProps, () => {});
  const { waiting } = useWorksheetRequests();
  useCommands(executionCommands(commands, run));
  // There is no second worksheet, so HiveQL that asks for one goes at the end of this.
  useEffect(() => {
    const added = waiting.length > 0 ? takeWorksheetRequests().map(({ text }) => text) : [];
    if (added.length === 0) return;
    const { text } = worksheets.find(worksheet.id)!;
    worksheets.change(worksheet.id, { text: [text.trimEnd().replace(/;?$/, ';'), ...added].join('\n\n') });
  }, [waiting, worksheets, worksheet.id]);

  return (
    <>
      <CodeEditor
        ref={editor}
        label="Query editor"
        language={HIVEQL}
        documentId={worksheet.id}
        value={worksheet.text}
        onChange={(text) => worksheets.change(worksheet.id, { text })}
        underlines={underlinesOf(run, worksheet.text)}
        assistance={useAssistance(worksheet)}
      />
      <VariablesForm
        worksheet={worksheet}
        all={[]}
        onChange={(variables) => worksheets.change(worksheet.id, { variables })}
      />
      <Toolbar label="Query" className={styles.actions}>
        <ExecuteButton commands={commands} run={run} />
        <ToolbarSpacer />
        {aside}
      </Toolbar>
    </>
  );
}

/** The workspace's one worksheet, as only its editor and its result. */
export function EmbeddedWorksheet({ aside }: Props): ReactNode {
  const connection = useConnection();
  const worksheet = useStore(worksheetsOf(connection).state, ({ all }) => all[0]);
  const run = useStore(runsOf(connection).state, (runs) => worksheet && runs.get(worksheet.id));
  const editor = useRef<EditorHandle>(null);
  if (!worksheet) return <Loading />;
  const paneProps: PaneProps = {
    worksheet,
    run,
    editor,
    execute: (script) => execute(connection, worksheet, script),
  };
  return (
    <Split
      name="embedded"
      label="Resize the editor"
      orientation="vertical"
      first={{ content: <EmbeddedEditor {...paneProps} aside={aside} />, defaultSize: '48%', minSize: 100 }}
      second={{ content: <ResultsPane {...paneProps} />, minSize: 100 }}
    />
  );
}
