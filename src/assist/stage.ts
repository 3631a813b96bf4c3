import type { CatalogSnapshot } from '../connection/catalog.ts';
import { Metastore } from '../engine/metastore/metastore.ts';
import { StatementContext } from '../engine/statements/context.ts';
import { newSessionState, type SessionState } from '../engine/statements/session-state.ts';
import { MemoryStore } from '../engine/storage/memory-store.ts';
import type { Snapshot } from '../engine/storage/snapshot.ts';
import { Transaction } from '../engine/storage/transaction.ts';
import { Workspace } from '../engine/workspace.ts';

let stages = 0;

/** A scratch copy of the catalogue and the session, as they are at one point of a script. It has no data. Immutable. */
export class Stage {
  readonly id = stages++;
  readonly session: SessionState;
  /** Text that marks a statement as beyond judging, since it names something whose definition is unknown. */
  readonly unknowns: readonly string[];
  readonly #workspace: Workspace;
  readonly #snapshot: Snapshot;

  private constructor(
    workspace: Workspace,
    snapshot: Snapshot,
    session: SessionState,
    unknowns: readonly string[],
  ) {
    this.#workspace = workspace;
    this.#snapshot = snapshot;
    this.session = session;
    this.unknowns = unknowns;
  }

  static async of({ databases, tables, session }: CatalogSnapshot): Promise<Stage> {
    const workspace = await Workspace.open({
      store: new MemoryStore(),
      clock: Date.now,
      yieldToHost: async () => {},
      dryRun: true,
    });
    const empty = new Stage(
      workspace,
      workspace.repository.snapshot,
      { ...newSessionState(), ...session },
      [],
    );
    const context = empty.contextFor('');
    for (const database of databases) context.metastore.putDatabase(database);
    for (const table of tables) context.metastore.putTable(table);
    return empty.after(context);
  }

  /** For reading. */
  get metastore(): Metastore {
    return new Metastore(this.#transaction(), { ...this.session });
  }

  /** Whatever is done to the context leaves this stage as it is. */
  contextFor(text: string): StatementContext {
    const { host, cache } = this.#workspace;
    return new StatementContext({
      text,
      transaction: this.#transaction(),
      session: this.session,
      host,
      cache,
      log: () => {},
    });
  }

  /** With all that has been done to one of its contexts. */
  after({ transaction, session }: StatementContext): Stage {
    const snapshot = transaction
      .changes()
      .reduce(
        (before, { collection, key, after }) => before.with({ collection, key, entry: after }),
        this.#snapshot,
      );
    return new Stage(this.#workspace, snapshot, session, this.unknowns);
  }

  /** Every text holds the empty one, so with that nothing is known any more. */
  unsureOf(text: string): Stage {
    return new Stage(this.#workspace, this.#snapshot, this.session, [...this.unknowns, text]);
  }

  #transaction(): Transaction {
    return new Transaction(this.#workspace.repository.store, this.#snapshot);
  }
}
