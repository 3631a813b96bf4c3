import { Monitor, Moon, Plus, Sun } from 'lucide-react';
import { chooseTheme } from '../ui/theme/theme.ts';
import type { Command } from '../views/workbench/commands.ts';
import { navigate } from '../views/workbench/navigation.ts';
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

/** The commands that are on offer in every view. */
export const SHELL_COMMANDS: readonly Command[] = [
  NEW_WORKSHEET,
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
