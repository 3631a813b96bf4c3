import type { RefObject } from 'react';
import type { EditorHandle } from '../../ui/editor/editor-props.ts';
import type { Run, Script } from './runs.ts';
import type { Worksheet } from './worksheets/worksheets.ts';

/** What every pane of the Query view is given: the active worksheet, its latest run and the editor. */
export interface PaneProps {
  readonly worksheet: Worksheet;
  readonly run: Run | undefined;
  /** Empty until the editor has loaded. */
  readonly editor: RefObject<EditorHandle | null>;
  /** Runs a script in place of the latest run, as a fix or Retry does. */
  readonly execute: (script: Script) => Promise<void>;
}

/** Types text in place of the selection. */
export function insertText(editor: PaneProps['editor'], text: string): void {
  const handle = editor.current;
  if (!handle) return;
  const selection = handle.selection();
  const end = selection.start + text.length;
  handle.replace(selection, text);
  handle.select({ start: end, end });
}

/** Types a call around the selection, and leaves the cursor before its closing parenthesis. */
export function insertCall(editor: PaneProps['editor'], name: string): void {
  const handle = editor.current;
  if (!handle) return;
  const { start, end } = handle.selection();
  const cursor = end + name.length + 1;
  handle.replace({ start: end, end }, ')');
  handle.replace({ start, end: start }, `${name}(`);
  // A menu or a dialog holds the focus until it has closed.
  setTimeout(() => handle.select({ start: cursor, end: cursor }));
}
