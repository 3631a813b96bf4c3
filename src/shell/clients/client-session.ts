import type { Connection } from '../../connection/connection.ts';
import { errorOf } from '../../connection/failure.ts';
import type { Outcome, ResultHandle, StatementProgress, TextRow } from '../../connection/queries.ts';
import type { Watch } from '../../connection/watch.ts';
import { uniqueId } from '../../engine/store.ts';
import { completeWord, type Completion } from '../console.ts';

const CELLS_PER_FETCH = 50_000;

const KEYWORDS =
  'ALTER CREATE DATABASE DELIMITED DESCRIBE DISTINCT DISTRIBUTE DROP EXPLAIN EXTERNAL FIELDS FORMAT FORMATTED FROM GROUP HAVING INPATH INSERT INTO JOIN LIMIT LOAD LOCAL LOCATION ORDER OVERWRITE PARTITION PARTITIONED SELECT SHOW SORT STORED TABLE TBLPROPERTIES TERMINATED VALUES WHERE'.split(
    ' ',
  );

/** One login of a command-line client, to any Hive. */
export class ClientSession {
  readonly connection: Connection;
  protected readonly name = `client-${uniqueId()}`;
  database = 'default';
  /** What a real server calls itself. Absent for the built-in engine. */
  product?: string;

  constructor(connection: Connection) {
    this.connection = connection;
  }

  /** Whoever calls it releases the result. */
  async execute(statement: string, watch?: Watch<StatementProgress>): Promise<Outcome> {
    const outcome = await this.connection.queries.execute(this.name, statement, watch);
    this.database = outcome.database;
    return outcome;
  }

  /** Runs a statement of the client's own, and gives its first cell. Rejects if it fails. */
  async ask(statement: string): Promise<string | null | undefined> {
    const { failure, result } = await this.execute(statement);
    if (failure) throw errorOf(failure);
    if (result) await this.connection.queries.release(result.id);
    return result?.firstRows[0]?.[0];
  }

  async isOn(key: string): Promise<boolean> {
    return /=true$/i.test((await this.ask(`SET ${key}`)) ?? '');
  }

  /** Hands on a result page by page. Ends early if it is stopped. */
  async readRows(
    { id, columns, rowCount, firstRows }: ResultHandle,
    consume: (rows: readonly TextRow[]) => Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    await consume(firstRows);
    const step = Math.ceil(CELLS_PER_FETCH / columns.length);
    for (let start = firstRows.length; start < rowCount && !signal.aborted; start += step)
      await consume(await this.connection.queries.fetchRows(id, start, Math.min(start + step, rowCount)));
  }

  async complete(beforeCursor: string): Promise<Completion> {
    const { catalog } = this.connection;
    const [databases, tables] = await Promise.all([
      catalog.listDatabases(),
      catalog.listTables(this.database),
    ]);
    const names = tables.flatMap((table) => [table, ...table.columns, ...table.partitionColumns]);
    const keywords = /[A-Z]$/.test(beforeCursor) ? KEYWORDS : KEYWORDS.map((word) => word.toLowerCase());
    return completeWord(beforeCursor, /\w*$/, [...databases, ...names.map(({ name }) => name), ...keywords]);
  }

  close(): Promise<void> {
    return this.connection.queries.closeSession(this.name);
  }
}
