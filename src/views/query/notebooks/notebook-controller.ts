import { createStore } from 'zustand';
import type { Span } from '../../../engine/errors.ts';
import type { Cell } from '../../../notebook/notebook.ts';
import { notify } from '../../../ui/notifications.ts';
import { perWorkspace, type WorkbenchConnection } from '../../workbench/connection.ts';
import { navigate, useNavigation } from '../../workbench/navigation.ts';
import { cellRunsOf, type Turn } from './cell-runs.ts';
import { isBlank, newCell, notebooksOf, type StoredCell, type StoredNotebook } from './notebooks.ts';

/** Where the focus is to go. The list of cells does it once the cell has been drawn. */
export interface FocusRequest {
  readonly cellId: string;
  /** Into the cell's text, where it may select a span. Otherwise onto the cell as a whole. */
  readonly isInText?: boolean;
  readonly span?: Span;
}

interface Deletion {
  readonly cell: StoredCell;
  readonly position: number;
  /** The cell that was above it, below which it returns if that is still there. */
  readonly aboveId?: string;
}

interface ControllerState {
  readonly selectedId?: string;
  /** The cell that has the editor, or shows its Markdown. */
  readonly editingId?: string;
  readonly focus?: FocusRequest;
  readonly deletions: readonly Deletion[];
}

/** What the user can do to the cells of one notebook, and where in it they are. */
export class NotebookController {
  readonly state = createStore<ControllerState>(() => ({ deletions: [] }));
  readonly id: string;
  readonly #connection: WorkbenchConnection;

  constructor(connection: WorkbenchConnection, id: string) {
    this.#connection = connection;
    this.id = id;
    const { notebook } = this;
    if (notebook?.cells[0] && isBlank(notebook)) this.edit(notebook.cells[0].id);
  }

  /** Nothing once it has been closed. */
  get notebook(): StoredNotebook | undefined {
    return notebooksOf(this.#connection).find(this.id);
  }

  /** Of the selected cell, unless another is named. -1 if there is none. */
  positionOf(cellId = this.state.getState().selectedId): number {
    return this.#cells.findIndex(({ id }) => id === cellId);
  }

  select(cellId: string): void {
    this.state.setState({ selectedId: cellId, focus: { cellId } });
  }

  selectAt(position: number): void {
    const cell = this.#cells[position];
    if (cell) this.select(cell.id);
  }

  edit(cellId: string, span?: Span): void {
    this.state.setState({ selectedId: cellId, editingId: cellId, focus: { cellId, isInText: true, span } });
  }

  /** Shows a text cell's Markdown formatted again. */
  finishText(): void {
    if (this.#cells[this.positionOf(this.state.getState().editingId ?? '')]?.kind === 'text')
      this.state.setState({ editingId: undefined });
  }

  change(cellId: string, change: Partial<Cell>): void {
    this.#setCells(this.#cells.map((cell) => (cell.id === cellId ? { ...cell, ...change } : cell)));
  }

  /** By default below the selected cell, or else at the end. */
  add(
    kind: Cell['kind'],
    position = this.positionOf() < 0 ? this.#cells.length : this.positionOf() + 1,
  ): void {
    const cell = newCell(kind);
    this.#setCells(this.#cells.toSpliced(position, 0, cell));
    this.edit(cell.id);
  }

  switchKind(cellId: string): void {
    const cell = this.#cells[this.positionOf(cellId)];
    cellRunsOf(this.#connection).discard(this.id, cellId);
    this.change(cellId, { kind: cell?.kind === 'text' ? 'query' : 'text', chart: undefined });
    this.edit(cellId);
  }

  move(cellId: string, by: 1 | -1): void {
    const from = this.positionOf(cellId);
    if (from < 0 || !this.#cells[from + by]) return;
    this.#setCells(this.#cells.toSpliced(from, 1).toSpliced(from + by, 0, this.#cells[from]!));
    this.select(cellId);
  }

  delete(cellId: string): void {
    const position = this.positionOf(cellId);
    const cell = this.#cells[position];
    if (!cell) return;
    const deletion = { cell, position, aboveId: this.#cells[position - 1]?.id };
    cellRunsOf(this.#connection).discard(this.id, cellId);
    this.#setCells(this.#cells.toSpliced(position, 1));
    this.state.setState(({ deletions }) => ({ deletions: [...deletions, deletion] }));
    // With no cell left, the keys would have nowhere to go.
    if (this.#cells.length === 0) this.#setCells([newCell('query')]);
    this.selectAt(Math.min(position, this.#cells.length - 1));
    if (cell.text.trim() !== '')
      notify({ tone: 'success', title: `Deleted cell ${position + 1}`, undo: () => this.restore(deletion) });
  }

  /** Brings back a deleted cell: by default the last. */
  restore(deletion = this.state.getState().deletions.at(-1)): void {
    const { deletions } = this.state.getState();
    if (!deletion || !deletions.includes(deletion) || !this.notebook) return;
    const { cell, position, aboveId = '' } = deletion;
    const above = this.positionOf(aboveId);
    this.state.setState({ deletions: deletions.filter((other) => other !== deletion) });
    if (this.positionOf(cell.id) < 0)
      this.#setCells(this.#cells.toSpliced(above < 0 ? position : above + 1, 0, cell));
    this.select(cell.id);
  }

  runFrom(position: number): Promise<void> {
    return this.run(this.#cells.slice(Math.max(0, position)).map(({ id }) => ({ cellId: id })));
  }

  /** Runs the cell and goes on to the next. After the last comes a new one. */
  runAndAdvance(cellId: string): void {
    const position = this.positionOf(cellId);
    void this.run([{ cellId }]);
    const next = this.#cells[position + 1];
    if (next?.kind === 'query') this.edit(next.id);
    else if (next) this.select(next.id);
    else if (this.#cells[position]?.text.trim()) this.add('query');
  }

  /** Tells the user if the run ends where they cannot see it. */
  async run(turns: readonly Turn[]): Promise<void> {
    this.finishText();
    this.#connection.share?.allowCode();
    const last = await cellRunsOf(this.#connection).run(this.id, turns);
    if (!last || last.job.status === 'stopped') return;
    const { job, cellId } = last;
    const notebooks = notebooksOf(this.#connection);
    const isInSight =
      useNavigation.getState().route.view === 'notebooks' && notebooks.state.getState().activeId === this.id;
    const hasFailed = job.status === 'failed';
    if (isInSight && !(hasFailed && (turns.length > 1 || cellId !== turns[0]!.cellId))) return;
    const perform = (): void => {
      notebooks.activate(this.id);
      navigate('notebooks');
      this.select(cellId);
    };
    notify({
      tone: hasFailed ? 'error' : 'success',
      title: `${job.title} ${job.status}`,
      detail: job.statements.at(-1)?.failure?.headline,
      action: { label: 'Show', perform },
    });
  }

  stop(): void {
    cellRunsOf(this.#connection).stop(this.id);
  }

  close(): void {
    const { notebook } = this;
    if (!notebook) return;
    const notebooks = notebooksOf(this.#connection);
    this.stop();
    for (const { id } of notebook.cells) cellRunsOf(this.#connection).discard(this.id, id);
    notebooks.close(this.id);
    if (isBlank(notebook)) return;
    notify({
      tone: 'success',
      title: `Closed ${notebook.title}`,
      action: { label: 'Reopen', perform: () => notebooks.open(notebook) },
    });
  }

  get #cells(): readonly StoredCell[] {
    return this.notebook?.cells ?? [];
  }

  #setCells(cells: readonly StoredCell[]): void {
    notebooksOf(this.#connection).change(this.id, { cells });
  }
}

const controllersOf = perWorkspace(() => new Map<string, NotebookController>());

export function controllerOf(connection: WorkbenchConnection, notebookId: string): NotebookController {
  const controllers = controllersOf(connection);
  if (!controllers.has(notebookId))
    controllers.set(notebookId, new NotebookController(connection, notebookId));
  return controllers.get(notebookId)!;
}
