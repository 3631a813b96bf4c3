import { type ReactNode, useMemo, useRef } from 'react';
import { useStore } from 'zustand';
import { hiveQlOf } from '../../../notebook/notebook.ts';
import type { EditorHandle } from '../../../ui/editor/editor-props.ts';
import { Loading } from '../../../ui/Progress.tsx';
import { Toolbar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { useCommands } from '../../workbench/commands.ts';
import { useConnection } from '../../workbench/connection.ts';
import { ExportProgress } from '../export/ExportProgress.tsx';
import { VariablesForm } from '../worksheets/VariablesForm.tsx';
import { CellList, type NotebookProps } from './CellList.tsx';
import { notebookCommands } from './notebook-commands.ts';
import { controllerOf } from './notebook-controller.ts';
import styles from './notebooks.module.css';
import { notebooksOf } from './notebooks.ts';
import { RunAllButton } from './RunAllButton.tsx';

interface Props {
  /** Stands at the end of the row that Run All is in. */
  readonly aside: ReactNode;
}

function EmbeddedCells({ notebook, controller, editor, aside }: Props & NotebookProps): ReactNode {
  const connection = useConnection();
  const commands = useMemo(
    () => notebookCommands(connection, controller, editor, () => {}),
    [connection, controller, editor],
  );
  useCommands(useMemo(() => [commands.run, commands.advance, commands.runAll, commands.stop], [commands]));
  return (
    <>
      <Toolbar label="Notebook" className={styles.toolbar}>
        <RunAllButton controller={controller} commands={commands} />
        <ToolbarSpacer />
        {aside}
      </Toolbar>
      <CellList notebook={notebook} controller={controller} editor={editor} />
      <VariablesForm
        worksheet={{ text: hiveQlOf(notebook.cells), variables: notebook.variables }}
        all={[]}
        onChange={(variables) => notebooksOf(connection).change(notebook.id, { variables })}
      />
      <ExportProgress />
    </>
  );
}

/** The workspace's one notebook, as only its cells. */
export function EmbeddedNotebook({ aside }: Props): ReactNode {
  const connection = useConnection();
  const editor = useRef<EditorHandle>(null);
  const notebook = useStore(notebooksOf(connection).state, ({ all }) => all[0]);
  if (!notebook) return <Loading />;
  return (
    <EmbeddedCells
      notebook={notebook}
      controller={controllerOf(connection, notebook.id)}
      editor={editor}
      aside={aside}
    />
  );
}
