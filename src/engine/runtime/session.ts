import type { Batches } from '../execution/context.ts';
import { withLibraries } from '../functions/libraries.ts';
import type { Hdfs } from '../hdfs/hdfs.ts';
import type { OpenFile } from '../hdfs/volume.ts';
import { TemporaryTableHistory } from '../history/temporary-tables.ts';
import { Metastore } from '../metastore/metastore.ts';
import type { Fact } from '../notes/note-list.ts';
import type { Note } from '../notes/note.ts';
import { withTriedFix } from '../notes/tried-fixes.ts';
import { hdfsFor } from '../statements/context.ts';
import { asHiveError } from '../statements/errors.ts';
import { scratchDirectory, type SessionState, withoutEntry } from '../statements/session-state.ts';
import { readSourceFile } from '../statements/source.ts';
import { substitute } from '../statements/variables.ts';
import type { Transaction } from '../storage/transaction.ts';
import { parseStatement } from '../syntax/parse.ts';
import { HiveError } from '../types/error.ts';
import { errorTrials } from './fix-trials.ts';
import { type Report, Result } from './result.ts';
import { commitStatement, type Engine, type ExecuteOptions, type RowConsumer } from './statement-run.ts';

const MAX_SOURCE_DEPTH = 16;

interface Run extends ExecuteOptions {
  readonly consumer?: RowConsumer;
  readonly suppliedRows?: () => Batches;
  /** How many SOURCE statements are open around this one. */
  readonly depth: number;
}

/** One user's conversation with a workspace: a current database, settings and temporary things. */
export class Session {
  readonly #engine: Engine;
  readonly #temporaryHistory = new TemporaryTableHistory();
  readonly #unsubscribe: () => void;
  #state: SessionState;
  #turn: Promise<unknown> = Promise.resolve();
  #unfinished = 0;

  constructor(engine: Engine, state: SessionState) {
    this.#engine = engine;
    this.#state = state;
    this.#unsubscribe = engine.repository.subscribe((changes) => {
      const temporaryTables = this.#temporaryHistory.follow(changes);
      if (temporaryTables) void this.#inTurn(async () => (this.#state = { ...this.#state, temporaryTables }));
    });
  }

  get state(): SessionState {
    return this.#state;
  }

  get host(): Engine['host'] {
    return this.#engine.host;
  }

  /** The work that a statement would now have to wait for, if there is any. */
  get backlog(): Promise<unknown> | undefined {
    return this.#unfinished > 0 ? this.#turn : undefined;
  }

  /** Takes away a variable by its full name, such as `hivevar:x`. HiveQL has no statement for that. */
  unsetVariable(name: string): Promise<void> {
    return this.#inTurn(async () => {
      this.#state = { ...this.#state, variables: withoutEntry(this.#state.variables, name) };
    });
  }

  /** Runs one statement, wholly or not at all, after any that came before. Rejects with a `HiveError`. */
  execute(text: string, options: ExecuteOptions = {}): Promise<Result> {
    return this.#inTurn(() => this.#run(text, { ...options, depth: 0 }));
  }

  /** Like `execute`, but the rows go to `consumer` and the result keeps none. */
  stream(text: string, consumer: RowConsumer, options: ExecuteOptions = {}): Promise<Result> {
    return this.#inTurn(() => this.#run(text, { ...options, consumer, depth: 0 }));
  }

  /** Runs a CREATE TABLE, and in the same transaction writes rows that have the new table's columns. */
  createTableFromRows(
    text: string,
    suppliedRows: () => Batches,
    options: ExecuteOptions = {},
  ): Promise<Result> {
    return this.#inTurn(() => this.#run(text, { ...options, suppliedRows, depth: 0 }));
  }

  /** The present version of a file. */
  openFile(path: string): OpenFile {
    return this.hdfs(this.#engine.repository.view()).open(path);
  }

  /** The files, as this session's user sees them. */
  hdfs(transaction: Transaction): Hdfs {
    return hdfsFor(transaction, this.#state, this.#engine.host);
  }

  /** The metastore with this session's temporary tables, for reading. */
  metastore(transaction: Transaction): Metastore {
    return new Metastore(transaction, { ...this.#state });
  }

  /** Drops the temporary tables. */
  close(): Promise<void> {
    this.#unsubscribe();
    return this.#inTurn(async () => {
      const scratch = scratchDirectory(this.#state);
      await this.#engine.repository.transact((transaction) => {
        const hdfs = this.hdfs(transaction);
        if (hdfs.stat(scratch)) hdfs.delete(scratch, { recursive: true });
      });
      this.#state = { ...this.#state, temporaryTables: new Map() };
    });
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    this.#unfinished++;
    const done = this.#turn
      .then(task)
      .catch((error: unknown) => Promise.reject(asHiveError(error)))
      .finally(() => this.#unfinished--);
    this.#turn = Promise.allSettled([done]);
    return done;
  }

  async #run(written: string, run: Run): Promise<Result> {
    const facts: Fact[] = [];
    const text = substitute(written, this.#state, (fact) => facts.push(fact));
    // A span is of use only in the very text that the caller gave.
    const keepsSpans = text === written && run.depth === 0;
    try {
      const statement = parseStatement(text, (fact) => facts.push(fact));
      if (statement.kind === 'source') return await this.#source(statement.path, run);
      const { result, session } = await withLibraries(() =>
        commitStatement(this.#engine, {
          ...run,
          statement: run.suppliedRows
            ? Object.assign(statement, { suppliedRows: run.suppliedRows })
            : statement,
          text,
          facts,
          session: this.#state,
        }),
      );
      if (result.step)
        this.#temporaryHistory.remember(result.step, this.#state.temporaryTables, session.temporaryTables);
      this.#state = session;
      return keepsSpans
        ? result
        : new Result(result.fields, result.rows, {
            ...reportOf([result]),
            notes: result.notes.map(withoutSpans),
          });
    } catch (thrown) {
      const hasFix = thrown instanceof HiveError && thrown.fix;
      const error = hasFix
        ? await withTriedFix(thrown, errorTrials(this.#engine, text, this.#state, run.signal))
        : thrown;
      throw keepsSpans || !(error instanceof HiveError)
        ? error
        : new HiveError(error.headline, withoutSpans(error));
    }
  }

  /** Each statement of the file commits on its own. The rows are those of the last one that has any. */
  async #source(path: string, run: Run): Promise<Result> {
    if (run.depth === MAX_SOURCE_DEPTH) {
      throw new HiveError(`FAILED: SOURCE is nested more than ${MAX_SOURCE_DEPTH} deep`, {
        explanation: `Does ${path} source itself?`,
      });
    }
    const results: Result[] = [];
    for (const text of await readSourceFile(path, this.hdfs(this.#engine.repository.view()))) {
      results.push(await this.#run(text, { ...run, depth: run.depth + 1 }));
    }
    const shown = results.findLast(({ fields }) => fields.length > 0);
    return new Result(shown?.fields ?? [], shown?.rows ?? { held: [] }, {
      ...reportOf(results),
      reducerStarts: shown?.reducerStarts ?? [],
    });
  }
}

function reportOf(results: readonly Result[]): Report {
  return {
    notes: results.flatMap(({ notes }) => notes),
    log: results.flatMap(({ log }) => log),
    fileEvents: results.flatMap(({ fileEvents }) => fileEvents),
    reducerStarts: results.flatMap(({ reducerStarts }) => reducerStarts),
    planRuns: results.flatMap(({ planRuns }) => planRuns),
    step: results.find(({ step }) => step)?.step,
    explainNull: results.findLast(({ fields }) => fields.length > 0)?.explainNull,
    isOutdated: results.findLast(({ fields }) => fields.length > 0)?.isOutdated,
  };
}

function withoutSpans<T extends Pick<Note, 'span' | 'fix'>>(pointer: T): T {
  return { ...pointer, span: undefined, fix: pointer.fix?.kind === 'edit' ? undefined : pointer.fix };
}
