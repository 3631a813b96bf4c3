import {
  Code,
  Download,
  FastForward,
  FileText,
  FolderOpen,
  History,
  ListVideo,
  Pencil,
  Play,
  Square,
  StepForward,
  Type,
  Undo2,
  WandSparkles,
  X,
} from 'lucide-react';
import { SHARE_EXTENSION } from '../../../sharing/format/names.ts';
import { chooseFile } from '../../../ui/choose-file.ts';
import { download } from '../../../ui/download.ts';
import { notifyFailure } from '../../../ui/notifications.ts';
import { performOnce } from '../../../ui/OneShotButton.tsx';
import type { Command } from '../../workbench/commands.ts';
import type { WorkbenchConnection } from '../../workbench/connection.ts';
import { openNotebookFile } from '../../workbench/notebook-requests.ts';
import { openScript, SCRIPT_EXTENSIONS } from '../../workbench/open-files.ts';
import type { PaneProps } from '../pane-props.ts';
import type { NotebookController } from './notebook-controller.ts';
import { fileOf } from './notebooks.ts';

export type NotebookDialog = 'rename' | 'closed';

type CommandName =
  | 'run'
  | 'advance'
  | 'runFromHere'
  | 'runAll'
  | 'stop'
  | 'addQuery'
  | 'addText'
  | 'restore'
  | 'format'
  | 'open'
  | 'download'
  | 'report'
  | 'rename'
  | 'close'
  | 'reopen';

export function notebookCommands(
  connection: WorkbenchConnection,
  controller: NotebookController,
  editor: PaneProps['editor'],
  show: (dialog: NotebookDialog) => void,
): Record<CommandName, Command> {
  const withSelected = (perform: (cellId: string) => unknown) => (): void => {
    const cell = controller.notebook!.cells[Math.max(0, controller.positionOf())];
    if (cell) perform(cell.id);
  };
  async function exportReport(): Promise<void> {
    try {
      const notebook = controller.notebook!;
      const html = await (await import('./gather-report.ts')).reportOf(connection, notebook);
      download(`${notebook.title}.html`, new Blob([html], { type: 'text/html' }));
    } catch (error) {
      notifyFailure('The report was not made', error);
    }
  }
  return {
    run: {
      name: 'notebook.run',
      label: 'Run the cell',
      icon: Play,
      key: 'Mod+Enter',
      perform: withSelected((cellId) => performOnce('Run All', () => controller.run([{ cellId }]))),
    },
    advance: {
      name: 'notebook.advance',
      label: 'Run the cell and go to the next',
      icon: StepForward,
      key: 'Shift+Enter',
      perform: withSelected((cellId) => controller.runAndAdvance(cellId)),
    },
    runFromHere: {
      name: 'notebook.run-from-here',
      label: 'Run from here',
      icon: ListVideo,
      perform: () => controller.runFrom(controller.positionOf()),
    },
    runAll: {
      name: 'notebook.run-all',
      label: 'Run all cells',
      icon: FastForward,
      key: 'Mod+Shift+Enter',
      perform: () => performOnce('Run All', () => controller.runFrom(0)),
    },
    stop: {
      name: 'notebook.stop',
      label: 'Stop',
      icon: Square,
      key: 'Mod+.',
      perform: () => controller.stop(),
    },
    addQuery: {
      name: 'notebook.add-query',
      label: 'Add Query',
      icon: Code,
      perform: () => controller.add('query'),
    },
    addText: {
      name: 'notebook.add-text',
      label: 'Add Text',
      icon: Type,
      perform: () => controller.add('text'),
    },
    restore: {
      name: 'notebook.restore',
      label: 'Bring back the deleted cell',
      icon: Undo2,
      perform: () => controller.restore(),
    },
    format: {
      name: 'notebook.format',
      label: 'Format the cell',
      icon: WandSparkles,
      key: 'Mod+Shift+F',
      perform: withSelected(
        (cellId) => cellId === controller.state.getState().editingId && editor.current?.format(),
      ),
    },
    open: {
      name: 'notebook.open',
      label: 'Open a notebook or Zeppelin note',
      icon: FolderOpen,
      key: 'Mod+O',
      perform: () =>
        chooseFile([...SCRIPT_EXTENSIONS, '.json', '.zpln'], (file) =>
          file.name.endsWith(SHARE_EXTENSION) ? openScript(file) : openNotebookFile(file.name, file),
        ),
    },
    download: {
      name: 'notebook.download',
      label: 'Download as .hql',
      icon: Download,
      key: 'Mod+S',
      perform: () => download(`${controller.notebook!.title}.hql`, new Blob([fileOf(controller.notebook!)])),
    },
    report: { name: 'notebook.report', label: 'Export Report', icon: FileText, perform: exportReport },
    rename: {
      name: 'notebook.rename',
      label: 'Rename notebook',
      icon: Pencil,
      perform: () => show('rename'),
    },
    close: { name: 'notebook.close', label: 'Close notebook', icon: X, perform: () => controller.close() },
    reopen: {
      name: 'notebook.reopen',
      label: 'Reopen a closed notebook',
      icon: History,
      perform: () => show('closed'),
    },
  };
}
