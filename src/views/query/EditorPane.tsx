import { Ellipsis, WandSparkles } from 'lucide-react';
import { lazy, type ReactNode, Suspense, use, useEffect, useState } from 'react';
import type { SharedDocument } from '../../connection/sharing.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { CodeEditor } from '../../ui/editor/CodeEditor.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { Shortcut } from '../../ui/Shortcut.tsx';
import { Toolbar, ToolbarSpacer } from '../../ui/Toolbar.tsx';
import { InSightContext, useCommands } from '../workbench/commands.ts';
import { useConnection } from '../workbench/connection.ts';
import { HIVEQL } from '../workbench/hiveql.ts';
import { ShareButton } from '../workbench/ShareButton.tsx';
import { useAssistance } from './assistance/assistance.ts';
import { InsertUdf } from './assistance/InsertUdf.tsx';
import { SideLabel } from './cluster/SideLabel.tsx';
import { ExecuteButton, executionCommands } from './ExecuteButton.tsx';
import type { PaneProps } from './pane-props.ts';
import styles from './EditorPane.module.css';
import { closeWorksheet, type QueryDialog, queryCommands } from './query-commands.ts';
import { underlinesOf } from './spans.ts';
import { RenameDialog, SaveAsDialog } from './worksheets/NameDialogs.tsx';
import { useDatabaseInSight } from './worksheets/use-database.ts';
import { VariablesForm } from './worksheets/VariablesForm.tsx';
import { DocumentTabs } from './worksheets/DocumentTabs.tsx';
import type { Worksheet } from './worksheets/worksheets.ts';
import { openWorksheet, scopeOf, worksheetsOf } from './worksheets/worksheets-of.ts';

const FunctionReference = lazy(async () => ({
  default: (await import('./assistance/FunctionReference.tsx')).FunctionReference,
}));

const ClosedDialog = lazy(async () => ({
  default: (await import('./worksheets/ClosedDialog.tsx')).ClosedDialog,
}));

const DIALOGS = {
  closed: ClosedDialog,
  'save-as': SaveAsDialog,
  rename: RenameDialog,
  reference: FunctionReference,
};

/** A new worksheet is ready to type in. The arrow keys can still move along the tabs. */
function useFocusOnArrival({ worksheet, editor }: PaneProps): void {
  const isInSight = use(InSightContext);
  useEffect(() => {
    if (isInSight && !document.activeElement?.matches('[role=tab][data-focus-visible]'))
      editor.current?.focus();
  }, [editor, isInSight, worksheet.id]);
}

export function EditorPane({
  all,
  ...paneProps
}: PaneProps & { readonly all: readonly Worksheet[] }): ReactNode {
  const { worksheet, run, editor } = paneProps;
  const connection = useConnection();
  const worksheets = worksheetsOf(connection);
  const [dialog, setDialog] = useState<QueryDialog>();
  const underlines = underlinesOf(run, worksheet.text);
  const assistance = useAssistance(worksheet);
  const commands = queryCommands(connection, paneProps, setDialog);
  const { execute, executeAtCursor, stop, ...others } = commands;
  useCommands([...executionCommands({ execute, executeAtCursor, stop }, run), ...Object.values(others)]);
  useFocusOnArrival(paneProps);
  useDatabaseInSight(worksheet);

  const change = (changed: Partial<Worksheet>): void => worksheets.change(worksheet.id, changed);
  const Dialog = dialog && DIALOGS[dialog];
  const shared = (): SharedDocument => ({
    kind: 'worksheet',
    title: worksheet.title,
    text: worksheet.text,
    ...scopeOf(connection, worksheet),
  });
  const menu = (
    <Menu trigger={<IconButton icon={Ellipsis} size="small" label="Worksheet actions" />}>
      {[commands.open, commands.download, commands.rename, commands.close, commands.reopen].map(
        ({ name, label, icon, key, perform }) => (
          <MenuItem key={name} icon={icon} shortcut={key} onAction={perform}>
            {label}
          </MenuItem>
        ),
      )}
    </Menu>
  );

  return (
    <DocumentTabs
      noun="Worksheet"
      all={all}
      active={worksheet}
      onActivate={(id) => worksheets.activate(id)}
      onAdd={() => openWorksheet(connection, { text: '' })}
      onClose={(closed) => closeWorksheet(connection, closed)}
      onRename={commands.rename.perform}
      aside={
        <>
          <ShareButton size="small" variant="quiet" document={shared} />
          {menu}
        </>
      }
    >
      <CodeEditor
        ref={editor}
        label="Query editor"
        language={HIVEQL}
        documentId={worksheet.id}
        value={worksheet.text}
        onChange={(text) => change({ text })}
        underlines={underlines}
        assistance={assistance}
        takesIdleFocus
        placeholder="Type or paste HiveQL here"
      />
      <VariablesForm worksheet={worksheet} all={all} onChange={(variables) => change({ variables })} />
      <Toolbar label="Query" className={styles.actions}>
        <ExecuteButton commands={commands} run={run} />
        <SideLabel />
        <Button onPress={commands.saveAs.perform}>Save As</Button>
        <InsertUdf editor={editor} onShowReference={commands.reference.perform} />
        <Button onPress={commands.explain.perform}>Visual Explain</Button>
        <IconButton
          icon={WandSparkles}
          label="Format"
          shortcut={commands.format.key}
          onPress={commands.format.perform}
        />
        <ToolbarSpacer />
        <span className={styles.hint}>
          <Shortcut keys={commands.executeAtCursor.key!} /> runs the statement at the cursor
        </span>
      </Toolbar>
      {Dialog && (
        <Suspense>
          <Dialog
            editor={editor}
            worksheet={worksheet}
            onRename={(title) => change({ title })}
            onClose={() => setDialog(undefined)}
          />
        </Suspense>
      )}
    </DocumentTabs>
  );
}
