import { analyzeNestedQuery, startAnalysis } from '../analyzer/query.ts';
import { withLibraries } from '../functions/libraries.ts';
import { Metastore } from '../metastore/metastore.ts';
import type { Database, Table } from '../metastore/model.ts';
import { NoteList } from '../notes/note-list.ts';
import type { Note } from '../notes/note.ts';
import { withTriedFixes } from '../notes/tried-fixes.ts';
import { columnsOf } from '../plan/plan.ts';
import { StatementContext } from '../statements/context.ts';
import { runStatement } from '../statements/dispatch.ts';
import { plansOf } from '../statements/explain.ts';
import { newSessionState, type SessionState } from '../statements/session-state.ts';
import { MemoryStore } from '../storage/memory-store.ts';
import type { Snapshot } from '../storage/snapshot.ts';
import { Transaction } from '../storage/transaction.ts';
import { parseStatement } from '../syntax/parse.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { QueryStatement, Statement } from '../syntax/tree/statement.ts';
import { HiveError } from '../types/error.ts';
import type { Field } from '../types/type.ts';
import { clearEarlierRun } from './earlier-run.ts';
import { fixTrials } from './fix-trials.ts';
import { Workspace } from './workspace.ts';

export interface DryRunCatalog {
  readonly databases: readonly Database[];
  readonly tables: readonly Table[];
  readonly session: Partial<SessionState>;
}

export interface DryRunOutcome {
  /**
   * `malformed`: it does not parse. `unknown`: a dry run cannot tell what the statement does. It failed for want of files or partitions,
   * or its work is in a file, as that of SOURCE is.
   */
  readonly status: 'succeeded' | 'malformed' | 'failed' | 'unknown';
  readonly error?: HiveError;
  /** What was noticed while the text was read. */
  readonly syntaxNotes: readonly Note[];
  /** What was noticed after that. None, if the statement depends on data. */
  readonly notes: readonly Note[];
  /** What the statement creates, if that is left from an earlier run of the script. It was taken out of the way. */
  readonly existing?: Name;
  /** The catalogue and the session that the next statement finds. */
  readonly after: DryRun;
}

export interface QueryColumn extends Field {
  /** The name or alias of its table. */
  readonly table?: string;
}

const ONLY_ANALYSED = new Set<Statement['kind']>(['query', 'insert', 'update', 'delete', 'merge']);
const NEEDS_FILES = new Set<Statement['kind']>(['load', 'export', 'import', 'repair', 'analyze', 'truncate']);
const NOT_TRIED = new Set<Statement['kind']>(['source', 'dfs', 'shell', 'resource']);

/** No such table, column or database; LOAD into a view, or without the partition. No file or partition bears on these. */
const CATALOGUE_ERRORS = new Set([10001, 10002, 10072, 10090, 10062]);

/** A dry run has neither files nor the partitions that rows would make. */
function dependsOnData(statement: Statement, text: string): boolean {
  if (statement.kind === 'create-table') return /avro\.schema\.url/i.test(text);
  if (ONLY_ANALYSED.has(statement.kind) || statement.kind === 'explain') return false;
  return NEEDS_FILES.has(statement.kind) || /\bpartition\s*\(|\b(?:concatenate|compact)\b/i.test(text);
}

async function perform(statement: Statement, context: StatementContext): Promise<void> {
  if (statement.kind === 'explain') plansOf(statement.statement, context);
  else if (ONLY_ANALYSED.has(statement.kind)) plansOf(statement, context);
  else if (!NOT_TRIED.has(statement.kind)) await runStatement(statement, context);
}

/**
 * A copy of a catalogue and a session, without data, on which statements are tried with the very code that would
 * run them. It is immutable: each statement gives the copy for the next.
 */
export class DryRun {
  readonly session: SessionState;
  readonly #workspace: Workspace;
  readonly #snapshot: Snapshot;

  private constructor(workspace: Workspace, snapshot: Snapshot, session: SessionState) {
    this.#workspace = workspace;
    this.#snapshot = snapshot;
    this.session = session;
  }

  static async of({ databases, tables, session }: DryRunCatalog): Promise<DryRun> {
    const workspace = await Workspace.open({
      store: new MemoryStore(),
      clock: Date.now,
      yieldToHost: async () => {},
      dryRun: true,
      // The editor tries text that its user may not even have read yet, such as that of a link.
      checkCodeAllowed() {
        throw new HiveError('A function in JavaScript is called only when its statement runs');
      },
    });
    const empty = new DryRun(workspace, workspace.repository.snapshot, { ...newSessionState(), ...session });
    const context = empty.#contextFor('');
    for (const database of databases) context.metastore.putDatabase(database);
    for (const table of tables) context.metastore.putTable(table);
    return empty.#after(context);
  }

  /** For reading. */
  get metastore(): Metastore {
    return new Metastore(this.#transaction(), { ...this.session });
  }

  /** Tries a statement whose variables are filled in. `start` is the copy from before the statement's script. */
  execute(text: string, start: DryRun = this): Promise<DryRunOutcome> {
    return withLibraries(async () => {
      const context = this.#contextFor(text);
      const syntaxNotes = new NoteList(context);
      let stage: 'parse' | 'run' = 'parse';
      let isDataBound = false;
      const seen = (): Omit<DryRunOutcome, 'status'> => ({
        syntaxNotes: syntaxNotes.all,
        notes: isDataBound ? [] : context.notes.all,
        after: this,
      });
      try {
        const statement = parseStatement(text, syntaxNotes.report);
        stage = 'run';
        isDataBound = dependsOnData(statement, text);
        const repeated = clearEarlierRun(statement, context, start.metastore);
        const before = { snapshot: context.transaction.snapshot, session: this.session };
        if (!repeated?.isDone) await perform(statement, context);
        if (statement.kind === 'source') return { ...seen(), status: 'unknown' };
        const after = this.#after(context);
        const { syntaxNotes: read, notes: noticed } = seen();
        const trials = fixTrials(this.#workspace, {
          text,
          statement,
          before,
          after: { snapshot: after.#snapshot, session: after.session },
        });
        // Without its files, a statement that needs them can only be analysed.
        const tried = await withTriedFixes(
          [...read, ...noticed],
          isDataBound ? { ...trials, instead: trials.analyse } : trials,
        );
        return {
          status: 'succeeded',
          syntaxNotes: tried.slice(0, read.length),
          notes: tried.slice(read.length),
          existing: repeated?.existing,
          after,
        };
      } catch (error) {
        if (!(error instanceof HiveError)) throw error;
        if (stage === 'parse') return { ...seen(), status: 'malformed', error };
        const isSure = !isDataBound || CATALOGUE_ERRORS.has(error.code ?? 0);
        return isSure ? { ...seen(), status: 'failed', error } : { ...seen(), status: 'unknown' };
      }
    });
  }

  /** The columns of a query's result. Throws a `HiveError` if the query is wrong. */
  columnsOf(text: string): QueryColumn[] {
    const { query } = parseStatement(text) as QueryStatement;
    const { plan, outputs } = analyzeNestedQuery(query, startAnalysis(this.#contextFor(text)));
    return columnsOf(plan).map(({ type }, i) => ({ name: outputs[i]!.name, table: outputs[i]!.table, type }));
  }

  #contextFor(text: string): StatementContext {
    const { host, cache } = this.#workspace;
    const { session } = this;
    return new StatementContext({
      text,
      transaction: this.#transaction(),
      session,
      host,
      cache,
      log: () => {},
    });
  }

  #after({ transaction, session }: StatementContext): DryRun {
    const snapshot = transaction
      .changes()
      .reduce(
        (before, { collection, key, after }) => before.with({ collection, key, entry: after }),
        this.#snapshot,
      );
    return new DryRun(this.#workspace, snapshot, session);
  }

  #transaction(): Transaction {
    return new Transaction(this.#workspace.repository.store, this.#snapshot);
  }
}
