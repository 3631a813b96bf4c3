import { Metastore } from '../../engine/catalog.ts';
import type { Hdfs } from '../../engine/file-system.ts';
import type { Action, Repository, Staging, Transaction } from '../../engine/store.ts';

type Work<T> = (hdfs: Hdfs, metastore: Metastore) => T | Promise<T>;

/** The file system outside statements, for one user. */
export class FileAccess {
  readonly #repository: Repository;
  readonly #hdfs: (transaction: Transaction) => Hdfs;

  constructor(repository: Repository, hdfs: (transaction: Transaction) => Hdfs) {
    this.#repository = repository;
    this.#hdfs = hdfs;
  }

  /** One transaction, which may be run more than once. Work that writes names its `action`, for the history. */
  transact<T>(work: Work<T>, action?: Action): Promise<T> {
    return this.#repository.transact((transaction) => this.#run(work, transaction), action);
  }

  /** Tells what `work` would return, and changes nothing. */
  async dryRun<T>(work: Work<T>): Promise<T> {
    return this.#run(work, this.#repository.view());
  }

  /** Stores bytes first and names them after, so that a long upload conflicts with nothing and is never repeated. */
  async stageThenTransact<Staged, T>(
    stage: (staging: Staging) => Promise<Staged>,
    work: (hdfs: Hdfs, staged: Staged) => Promise<T>,
    action?: Action,
  ): Promise<T> {
    const staging = this.#repository.newStaging();
    try {
      const staged = await stage(staging);
      await staging.flush();
      return await this.transact((hdfs) => work(hdfs, staged), action);
    } finally {
      await staging.release();
    }
  }

  #run<T>(work: Work<T>, transaction: Transaction): T | Promise<T> {
    return work(this.#hdfs(transaction), new Metastore(transaction));
  }
}
