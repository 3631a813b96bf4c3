import { type Hdfs, joinPath, nameOf, parentOf } from '../../engine/file-system.ts';
import type { Action, Repository, Staging, Transaction } from '../../engine/store.ts';

/** The file system outside statements, for one user. */
export class FileAccess {
  readonly #repository: Repository;
  readonly #hdfs: (transaction: Transaction) => Hdfs;

  constructor(repository: Repository, hdfs: (transaction: Transaction) => Hdfs) {
    this.#repository = repository;
    this.#hdfs = hdfs;
  }

  /** One transaction, which may be run more than once. Work that writes names its `action`, for the history. */
  transact<T>(work: (hdfs: Hdfs) => T | Promise<T>, action?: Action): Promise<T> {
    return this.#repository.transact((transaction) => work(this.#hdfs(transaction)), action);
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
}

/** `a.csv`, or else `a_copy_1.csv`, as Hive names a file that is loaded twice. */
export function freePath(hdfs: Hdfs, wanted: string): string {
  const name = nameOf(wanted);
  const dot = name.indexOf('.', 1);
  const [stem, extension] = dot < 0 ? [name, ''] : [name.slice(0, dot), name.slice(dot)];
  let path = wanted;
  for (let copy = 1; hdfs.stat(path); copy++)
    path = joinPath(parentOf(wanted), `${stem}_copy_${copy}${extension}`);
  return path;
}
