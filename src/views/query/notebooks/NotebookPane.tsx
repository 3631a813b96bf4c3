import { Ellipsis } from 'lucide-react';
import { memo, type ReactNode, useCallback, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { hiveQlOf } from '../../../notebook/notebook.ts';
import { documentOf } from '../../../sharing/notebooks.ts';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { Menu, MenuItem } from '../../../ui/Menu.tsx';
import { Toolbar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { useCommands } from '../../workbench/commands.ts';
import { useConnection } from '../../workbench/connection.ts';
import { ShareButton } from '../../workbench/ShareButton.tsx';
import { ExportProgress } from '../export/ExportProgress.tsx';
import { ClosedDocuments } from '../worksheets/ClosedDialog.tsx';
import { DocumentTabs } from '../worksheets/DocumentTabs.tsx';
import { TitleDialog } from '../worksheets/NameDialogs.tsx';
import { VariablesForm } from '../worksheets/VariablesForm.tsx';
import { variablesInForce } from '../worksheets/variables.ts';
import { CellList, type NotebookProps } from './CellList.tsx';
import { type NotebookDialog, notebookCommands } from './notebook-commands.ts';
import { controllerOf } from './notebook-controller.ts';
import styles from './notebooks.module.css';
import { notebooksOf, openNotebook, type StoredNotebook } from './notebooks.ts';
import { type ControlProps, RunAllButton, useIsRunning } from './RunAllButton.tsx';

const NotebookToolbar = memo(function NotebookToolbar({ controller, commands }: ControlProps): ReactNode {
  const isRunning = useIsRunning(controller);
  const { stop, addQuery, addText, report } = commands;
  useCommands(
    useMemo(
      () => Object.values(commands).filter((command) => command !== (isRunning ? report : stop)),
      [commands, isRunning, report, stop],
    ),
  );
  return (
    <Toolbar label="Notebook" className={styles.toolbar}>
      <RunAllButton controller={controller} commands={commands} />
      {[addQuery, addText].map(({ name, label, icon, perform }) => (
        <Button key={name} icon={icon} className={styles.add} onPress={perform}>
          {label}
        </Button>
      ))}
      <ToolbarSpacer />
      <Button icon={report.icon} isDisabled={isRunning} onPress={report.perform}>
        <span className={styles.wideOnly}>{report.label}</span>
      </Button>
    </Toolbar>
  );
});

const NotebookMenu = memo(function NotebookMenu({ controller, commands }: ControlProps): ReactNode {
  const hasDeleted = useStore(controller.state, ({ deletions }) => deletions.length > 0);
  const { open, download, rename, restore, close, reopen } = commands;
  const shared = useCallback(() => {
    const notebook = controller.notebook!;
    return documentOf({
      ...notebook,
      variables: variablesInForce({ ...notebook, text: hiveQlOf(notebook.cells) }),
    });
  }, [controller]);
  return (
    <>
      <ShareButton size="small" variant="quiet" document={shared} />
      <Menu trigger={<IconButton icon={Ellipsis} size="small" label="Notebook actions" />}>
        {[open, download, rename, ...(hasDeleted ? [restore] : []), close, reopen].map(
          ({ name, label, icon, key, perform }) => (
            <MenuItem key={name} icon={icon} shortcut={key} onAction={perform}>
              {label}
            </MenuItem>
          ),
        )}
      </Menu>
    </>
  );
});

export function NotebookPane({
  all,
  ...props
}: NotebookProps & { readonly all: readonly StoredNotebook[] }): ReactNode {
  const { notebook, controller, editor } = props;
  const connection = useConnection();
  const notebooks = notebooksOf(connection);
  const [dialog, setDialog] = useState<NotebookDialog>();
  const commands = useMemo(
    () => notebookCommands(connection, controller, editor, setDialog),
    [connection, controller, editor],
  );
  const closeDialog = (): void => setDialog(undefined);
  return (
    <DocumentTabs
      noun="Notebook"
      all={all}
      active={notebook}
      onActivate={(id) => notebooks.activate(id)}
      onAdd={() => openNotebook(connection)}
      onClose={({ id }) => controllerOf(connection, id).close()}
      onRename={commands.rename.perform}
      aside={<NotebookMenu controller={controller} commands={commands} />}
    >
      <NotebookToolbar controller={controller} commands={commands} />
      <CellList {...props} />
      <VariablesForm
        worksheet={{ text: hiveQlOf(notebook.cells), variables: notebook.variables }}
        all={all}
        onChange={(variables) => notebooks.change(notebook.id, { variables })}
      />
      <ExportProgress />
      {dialog === 'rename' && (
        <TitleDialog
          heading="Rename notebook"
          title={notebook.title}
          onRename={(title) => notebooks.change(notebook.id, { title })}
          onClose={closeDialog}
        />
      )}
      {dialog === 'closed' && (
        <ClosedDocuments
          noun="notebook"
          documents={notebooks}
          textOf={({ cells }) => cells.map(({ text }) => text).join(' ')}
          onClose={closeDialog}
        />
      )}
    </DocumentTabs>
  );
}
