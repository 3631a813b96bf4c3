import {
  Bookmark,
  BookOpen,
  Folder,
  GraduationCap,
  History,
  NotebookText,
  Settings,
  SquareCode,
  SquareFunction,
  SquareTerminal,
  Table2,
} from 'lucide-react';
import { type View, view } from './view.ts';

/** The tabs of Hive View 2.0, in order. The first is the home page. */
export const HIVE_VIEWS: readonly View[] = [
  view('query', 'QUERY', SquareCode, async () => (await import('../views/query/QueryView.tsx')).QueryView, {
    staysAlive: true,
    isTall: true,
    sides: 'follows',
  }),
  view(
    'notebooks',
    'NOTEBOOKS',
    NotebookText,
    async () => (await import('../views/query/notebooks/NotebooksView.tsx')).NotebooksView,
    {
      staysAlive: true,
    },
  ),
  view('jobs', 'JOBS', History, async () => (await import('../views/jobs/JobsView.tsx')).JobsView, {
    sides: 'ignores',
  }),
  view('tables', 'TABLES', Table2, async () => (await import('../views/tables/TablesView.tsx')).TablesView, {
    isTall: true,
    sides: 'follows',
  }),
  view(
    'saved',
    'SAVED QUERIES',
    Bookmark,
    async () => (await import('../views/saved/SavedView.tsx')).SavedView,
    { sides: 'ignores' },
  ),
  view('udfs', 'UDFs', SquareFunction, async () => (await import('../views/udfs/UdfsView.tsx')).UdfsView, {
    staysAlive: true,
    isTall: true,
  }),
  view(
    'settings',
    'SETTINGS',
    Settings,
    async () => (await import('../views/settings/SettingsView.tsx')).SettingsView,
  ),
];

/** The views that stand beside Hive View 2.0, in the header and the Views menu. */
export const OTHER_VIEWS: readonly View[] = [
  view('files', 'Files View', Folder, async () => (await import('../views/files/FilesView.tsx')).FilesView),
  view(
    'terminal',
    'Terminal',
    SquareTerminal,
    async () => (await import('../views/terminal/TerminalView.tsx')).TerminalView,
    { staysAlive: true, sides: 'ignores' },
  ),
  view(
    'labs',
    'Labs',
    GraduationCap,
    async () => (await import('../views/classroom/LabsView.tsx')).LabsView,
    {
      staysAlive: true,
    },
  ),
  view(
    'manual',
    'Manual',
    BookOpen,
    async () => (await import('../views/manual/ManualView.tsx')).ManualView,
    {
      staysAlive: true,
      sides: 'ignores',
    },
  ),
];

export const VIEWS = [...HIVE_VIEWS, ...OTHER_VIEWS];
