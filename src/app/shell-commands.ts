import { Download, Monitor, Moon, Plus, Sun, Upload } from 'lucide-react';
import type { LocalConnection } from '../connection/connection.ts';
import { chooseTheme } from '../ui/theme/theme.ts';
import { downloadBackup } from '../views/workbench/backups.ts';
import type { Command } from '../views/workbench/commands.ts';
import { navigate } from '../views/workbench/navigation.ts';
import { requestNotebook } from '../views/workbench/notebook-requests.ts';
import { NEW_TABLE_PATH, UPLOAD_TABLE_PATH } from '../views/workbench/upload-table.ts';
import { openInWorksheet } from '../views/workbench/worksheet-requests.ts';
import { VIEWS } from './views.ts';

export const THEMES = [
  { choice: 'light', label: 'Light', icon: Sun },
  { choice: 'dark', label: 'Dark', icon: Moon },
  { choice: 'system', label: 'System', icon: Monitor },
] as const;

export const NEW_WORKSHEET: Command = {
  name: 'worksheet.new',
  label: 'New worksheet',
  icon: Plus,
  perform: () => openInWorksheet({ text: '' }),
};

export const NEW_TABLE: Command = {
  name: 'table.new',
  label: 'New table',
  icon: Plus,
  perform: () => navigate('tables', NEW_TABLE_PATH),
};

/** The commands that are on offer in every view. */
export const shellCommands = (connection: LocalConnection): Command[] => [
  NEW_WORKSHEET,
  { name: 'notebook.new', label: 'New notebook', icon: Plus, perform: () => requestNotebook() },
  NEW_TABLE,
  {
    name: 'table.upload',
    label: 'Upload Table',
    icon: Upload,
    perform: () => navigate('tables', UPLOAD_TABLE_PATH),
  },
  { name: 'backup', label: 'Download a backup', icon: Download, perform: () => downloadBackup(connection) },
  ...VIEWS.map(({ id, label, icon }) => ({
    name: `go.${id}`,
    label: `Go to ${label}`,
    icon,
    perform: () => navigate(id),
  })),
  ...THEMES.map(({ choice, label, icon }) => ({
    name: `theme.${choice}`,
    label: `Theme: ${label}`,
    icon,
    perform: () => chooseTheme(choice),
  })),
];
