import { Plus } from 'lucide-react';
import { type ReactNode, type RefObject, use, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { useStore } from 'zustand';
import { Button } from '../../../ui/Button.tsx';
import { MonacoEditor } from '../../../ui/editor/MonacoEditor.tsx';
import { Shortcut } from '../../../ui/Shortcut.tsx';
import { InSightContext } from '../../workbench/commands.ts';
import { useConnection } from '../../workbench/connection.ts';
import { HIVEQL } from '../../workbench/hiveql.ts';
import { useAssistance } from '../assistance/assistance.ts';
import type { PaneProps } from '../pane-props.ts';
import { runsOf } from '../runs.ts';
import { underlinesOf } from '../spans.ts';
import type { Worksheet } from '../worksheets/worksheets.ts';
import { QUERY_PLACEHOLDER } from './CellSource.tsx';
import { CellView } from './CellView.tsx';
import { cellAround, performCellKey } from './cell-keys.ts';
import type { NotebookController } from './notebook-controller.ts';
import styles from './notebooks.module.css';
import { asWorksheet, cellKey, isBlank, type StoredNotebook } from './notebooks.ts';

export interface NotebookProps extends Pick<PaneProps, 'editor'> {
  readonly notebook: StoredNotebook;
  readonly controller: NotebookController;
}

const FOCUS_FRAMES = 10;

/** Where each notebook was left. */
const scrollTops = new WeakMap<NotebookController, number>();

const NO_CELL: Worksheet = { id: '', title: '', text: '', database: 'default', variables: [] };

/** All cells share one editor, which keeps each one's undo history. Its element moves to the cell being edited. */
function SharedEditor({
  notebook,
  controller,
  editor,
  position,
}: NotebookProps & { readonly position: number }): ReactNode {
  const cell = notebook.cells[position];
  const worksheet = cell ? asWorksheet(notebook, position) : NO_CELL;
  // The text is checked afresh whenever the list of variables is another.
  const listed = JSON.stringify(worksheet.variables);
  const variables = useMemo(() => JSON.parse(listed) as Worksheet['variables'], [listed]);
  const run = useStore(runsOf(useConnection()).state, (runs) => runs.get(worksheet.id));
  return (
    <MonacoEditor
      ref={editor}
      label="Cell editor"
      language={HIVEQL}
      documentId={worksheet.id}
      value={worksheet.text}
      onChange={(text) => cell && controller.change(cell.id, { text })}
      underlines={underlinesOf(run, worksheet.text)}
      assistance={useAssistance({ ...worksheet, variables })}
      placeholder={QUERY_PLACEHOLDER}
      growsWithText
    />
  );
}

function useFocusRequests(list: RefObject<HTMLElement | null>, { controller, editor }: NotebookProps): void {
  const request = useStore(controller.state, ({ focus }) => focus);
  const isInSight = use(InSightContext);
  useLayoutEffect(() => {
    if (!request || !isInSight) return;
    const { cellId, isInText, span } = request;
    const cell = list.current!.querySelector<HTMLElement>(`[data-cell="${CSS.escape(cellId)}"]`);
    controller.state.setState({ focus: undefined });
    // The arrow keys can still move along the tabs.
    if (!cell || (isInText && document.activeElement?.matches('[role=tab][data-focus-visible]'))) return;
    const markdown = cell.querySelector<HTMLTextAreaElement>('[data-markdown]');
    // A menu or a dialog keeps the page inert until it has closed.
    const focus = (framesLeft: number): void => {
      if (!isInText) cell.focus({ preventScroll: true });
      else if (markdown) markdown.focus();
      else if (span) editor.current?.select(span);
      else editor.current?.focus();
      if (framesLeft > 0 && !cell.contains(document.activeElement))
        requestAnimationFrame(() => focus(framesLeft - 1));
    };
    if (!span) cell.scrollIntoView({ block: 'nearest' });
    focus(FOCUS_FRAMES);
  }, [controller, editor, isInSight, list, request]);
}

export function CellList(props: NotebookProps): ReactNode {
  const { notebook, controller } = props;
  const list = useRef<HTMLDivElement>(null);
  const [editorElement] = useState(() => document.createElement('div'));
  const selectedId = useStore(controller.state, (state) => state.selectedId);
  const isInSight = use(InSightContext);
  const editingId = useStore(controller.state, (state) => (isInSight ? state.editingId : undefined));
  useLayoutEffect(() => {
    list.current!.scrollTop = scrollTops.get(controller) ?? 0;
  }, [controller]);
  useFocusRequests(list, props);
  const edited = notebook.cells.findIndex(({ id, kind }) => id === editingId && kind === 'query');
  return (
    <div
      ref={list}
      className={styles.list}
      onScroll={({ currentTarget }) => scrollTops.set(controller, currentTarget.scrollTop)}
      onKeyDown={(event) => performCellKey(controller, event)}
      onFocus={({ target }) =>
        cellAround(target) && controller.state.setState({ selectedId: cellAround(target)!.dataset.cell })
      }
    >
      {notebook.cells.map((cell, position) => (
        <CellView
          key={cellKey(notebook.id, cell.id)}
          cell={cell}
          position={position}
          controller={controller}
          isSelected={cell.id === selectedId}
          editorElement={cell.id === editingId ? editorElement : undefined}
        />
      ))}
      <div className={styles.end}>
        {(['query', 'text'] as const).map((kind) => (
          <Button
            key={kind}
            variant="quiet"
            icon={Plus}
            onPress={() => controller.add(kind, notebook.cells.length)}
          >
            {kind === 'query' ? 'Query' : 'Text'}
          </Button>
        ))}
      </div>
      {isBlank(notebook) && (
        <p className={styles.advice}>
          A notebook holds text and queries, each with its result. <Shortcut keys="Shift+Enter" /> runs a cell
          and goes on. Drop a notebook’s .hql file or a Zeppelin note here to open it.
        </p>
      )}
      {createPortal(<SharedEditor {...props} position={edited} />, editorElement)}
    </div>
  );
}
