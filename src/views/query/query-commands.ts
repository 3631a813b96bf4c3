import {
  BookOpen,
  Download,
  FolderOpen,
  History,
  Pencil,
  Play,
  Save,
  Square,
  TextCursor,
  WandSparkles,
  Workflow,
  X,
} from 'lucide-react';
import type { LocalConnection } from '../../connection/connection.ts';
import { chooseFile } from '../../ui/choose-file.ts';
import { download } from '../../ui/download.ts';
import { notify } from '../../ui/notifications.ts';
import type { Command } from '../workbench/commands.ts';
import { openScript, SCRIPT_EXTENSIONS } from '../workbench/open-files.ts';
import type { PaneProps } from './pane-props.ts';
import { execute, scriptIn } from './execute.ts';
import { explainAtCursor } from './explain/explain-at-cursor.ts';
import { runsOf } from './runs.ts';
import { statementAt } from './spans.ts';
import type { Worksheet } from './worksheets/worksheets.ts';
import { worksheetsOf } from './worksheets/worksheets-of.ts';

export type QueryDialog = 'save-as' | 'rename' | 'reference' | 'closed';

type CommandName =
  | 'execute'
  | 'executeAtCursor'
  | 'stop'
  | 'explain'
  | 'format'
  | 'reference'
  | 'saveAs'
  | 'open'
  | 'download'
  | 'rename'
  | 'close'
  | 'reopen';

export function closeWorksheet(connection: LocalConnection, worksheet: Worksheet): void {
  const worksheets = worksheetsOf(connection);
  runsOf(connection).discard(worksheet.id);
  worksheets.close(worksheet.id);
  if (worksheet.text.trim() === '') return;
  notify({
    tone: 'success',
    title: `Closed ${worksheet.title}`,
    action: { label: 'Reopen', perform: () => worksheets.open(worksheet) },
  });
}

export function queryCommands(
  connection: LocalConnection,
  paneProps: PaneProps,
  show: (dialog: QueryDialog) => void,
): Record<CommandName, Command> {
  const { worksheet, run, editor } = paneProps;
  const { text, title } = worksheet;
  const whole = { start: 0, end: text.length };
  return {
    execute: {
      name: 'query.execute',
      label: 'Execute the selection or the worksheet',
      icon: Play,
      key: 'Mod+Shift+Enter',
      perform() {
        const selection = editor.current?.selection();
        const span = selection && selection.end > selection.start ? selection : whole;
        return execute(connection, worksheet, scriptIn(text, span));
      },
    },
    executeAtCursor: {
      name: 'query.execute-at-cursor',
      label: 'Execute the statement at the cursor',
      icon: TextCursor,
      key: 'Mod+Enter',
      perform() {
        const selection = editor.current?.selection() ?? whole;
        const span = selection.end > selection.start ? selection : statementAt(text, selection.start);
        return execute(connection, worksheet, scriptIn(text, span ?? whole));
      },
    },
    stop: { name: 'query.stop', label: 'Stop', icon: Square, key: 'Mod+.', perform: () => run?.stop() },
    explain: {
      name: 'query.explain',
      label: 'Visual Explain',
      icon: Workflow,
      perform: () => explainAtCursor(connection, paneProps),
    },
    format: {
      name: 'query.format',
      label: 'Format',
      icon: WandSparkles,
      key: 'Mod+Shift+F',
      perform: () => editor.current?.format(),
    },
    reference: {
      name: 'query.reference',
      label: 'Function reference',
      icon: BookOpen,
      perform: () => show('reference'),
    },
    saveAs: {
      name: 'query.save-as',
      label: 'Save As',
      icon: Save,
      key: 'Mod+S',
      perform: () => show('save-as'),
    },
    open: {
      name: 'worksheet.open',
      label: 'Open .hql file',
      icon: FolderOpen,
      key: 'Mod+O',
      perform: () => chooseFile(SCRIPT_EXTENSIONS, openScript),
    },
    download: {
      name: 'worksheet.download',
      label: 'Download as .hql',
      icon: Download,
      perform: () => download(`${title}.hql`, new Blob([text])),
    },
    rename: {
      name: 'worksheet.rename',
      label: 'Rename worksheet',
      icon: Pencil,
      perform: () => show('rename'),
    },
    reopen: {
      name: 'worksheet.reopen',
      label: 'Reopen a closed worksheet',
      icon: History,
      perform: () => show('closed'),
    },
    close: {
      name: 'worksheet.close',
      label: 'Close worksheet',
      icon: X,
      perform: () => closeWorksheet(connection, worksheet),
    },
  };
}
