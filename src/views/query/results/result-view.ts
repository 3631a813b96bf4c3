import { createStore } from 'zustand';
import type { ResultHandle } from '../../../connection/queries.ts';
import type { Arrangement, CellRange, Filter, RowProgress } from '../../../connection/results.ts';
import type { Watch } from '../../../connection/watch.ts';
import type { CopyFormat } from '../../../exporter/clipboard.ts';
import { copyPendingText } from '../../../ui/clipboard.ts';
import { countOf } from '../../../ui/format.ts';
import type { Position } from '../../../ui/grid/selection.ts';
import { notify, notifyFailure } from '../../../ui/notifications.ts';
import { useConnection, type WorkbenchConnection } from '../../workbench/connection.ts';

export const AS_RETURNED: Arrangement = { search: '', filters: [], sort: [] };

interface ViewState {
  /** The result itself. That of a cluster grows as its rows are fetched. */
  readonly fetched: ResultHandle;
  readonly fetching?: RowProgress;
  /** What the user has asked for. `shown` follows it as soon as the engine has answered. */
  readonly arrangement: Arrangement;
  readonly shown: ResultHandle;
  /** Present until then. */
  readonly progress?: RowProgress;
  readonly selection?: { readonly range: CellRange; readonly focus: Position };
  readonly panel?: 'cell' | 'profile';
}

/** How the user is looking at one result. The grid, the chart and the exports all take their rows from here. */
export class ResultView {
  readonly state;
  readonly #connection: WorkbenchConnection;
  #applied = AS_RETURNED;
  #stopper?: AbortController;

  constructor(connection: WorkbenchConnection, result: ResultHandle) {
    this.#connection = connection;
    this.state = createStore<ViewState>(() => ({ arrangement: AS_RETURNED, fetched: result, shown: result }));
  }

  get result(): ResultHandle {
    return this.state.getState().fetched;
  }

  /** Brings a cluster's rows here, up to `rowCount`. */
  async fetch(rowCount = Infinity): Promise<void> {
    const { signal } = (this.#stopper = new AbortController());
    this.state.setState({ fetching: { done: this.result.rowCount } });
    await this.#fetch(rowCount, {
      signal,
      onProgress: (fetching) => this.state.setState({ fetching }),
    }).catch((error) => signal.aborted || notifyFailure('The rows were not fetched', error));
    this.state.setState({ fetching: undefined });
  }

  /** Rejects if the engine refuses, and then the rows stay as they were. */
  async tryArranging(change: Partial<Arrangement>): Promise<void> {
    const arrangement = { ...this.state.getState().arrangement, ...change };
    const { search, filters, sort } = arrangement;
    // Rows that are still coming for an earlier arrangement would keep this one waiting.
    if (this.result.hasMore) this.stop();
    const { signal } = (this.#stopper = new AbortController());
    const isWanted = (): boolean => this.state.getState().arrangement === arrangement;
    const onProgress = (progress: RowProgress): void => {
      if (isWanted()) this.state.setState({ progress });
    };
    this.state.setState({ arrangement, progress: { done: 0 } });
    try {
      const isPlain = search === '' && filters.length + sort.length === 0;
      if (!isPlain) await this.#fetch(Infinity, { signal, onProgress });
      const rows = isPlain
        ? this.result
        : await this.#connection.results.arrange(this.result.id, arrangement, { signal, onProgress });
      if (!isWanted()) return this.#release(rows);
      const { shown } = this.state.getState();
      this.#applied = arrangement;
      this.state.setState({
        shown: rows,
        progress: undefined,
        ...(rows !== shown && { selection: undefined }),
      });
      this.#release(shown);
    } catch (error) {
      if (!isWanted()) return;
      this.state.setState({ arrangement: this.#applied, progress: undefined });
      if (!signal.aborted) throw error;
    }
  }

  arrange(change: Partial<Arrangement>): void {
    this.tryArranging(change).catch((error) => notifyFailure('The rows could not be arranged', error));
  }

  stop(): void {
    this.#stopper?.abort();
  }

  /** Ascending, then descending, then not at all. */
  cycleSort(column: number, isAdded: boolean): void {
    const { sort } = this.state.getState().arrangement;
    const current = sort.find((key) => key.column === column);
    const next = current?.descending ? [] : [{ column, descending: current !== undefined }];
    if (!isAdded) this.arrange({ sort: next });
    else
      this.arrange({
        sort: current ? sort.flatMap((key) => (key === current ? next : key)) : [...sort, ...next],
      });
  }

  addFilter(filter: Filter): void {
    this.arrange({ filters: [...this.state.getState().arrangement.filters, filter] });
  }

  /** Without a range, all the rows that are shown. */
  async copy(format: CopyFormat, range?: CellRange): Promise<void> {
    const { id, rowCount, columns } = this.state.getState().shown;
    range ??= { rowStart: 0, rowEnd: rowCount, columnStart: 0, columnEnd: columns.length };
    const cells = (range.rowEnd - range.rowStart) * (range.columnEnd - range.columnStart);
    try {
      await copyPendingText(this.#connection.results.copy(id, range, format));
      if (cells > 1 || format !== 'cells')
        notify({ tone: 'success', title: `Copied ${countOf(cells, 'cell')}` });
    } catch (error) {
      notifyFailure('Nothing was copied', error);
    }
  }

  async #fetch(rowCount: number, watch: Watch<RowProgress>): Promise<void> {
    if (!this.result.hasMore) return;
    const fetched = await this.#connection.cluster!.control.fetchMore(this.result.id, rowCount, watch);
    this.state.setState(({ shown }) => ({ fetched, shown: shown.id === fetched.id ? fetched : shown }));
  }

  #release(rows: ResultHandle): void {
    if (rows.id !== this.result.id) void this.#connection.queries.release(rows.id);
  }
}

const views = new WeakMap<ResultHandle, ResultView>();

/** A view lasts as long as its result, whichever worksheet or tab is in sight. */
export function useResultView(result: ResultHandle): ResultView {
  const connection = useConnection();
  return views.get(result) ?? views.set(result, new ResultView(connection, result)).get(result)!;
}
