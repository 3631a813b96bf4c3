import { ClusterError, type OperationStatus, type Page } from '../../connection/cluster/hive-server.ts';
import { type Channel, serverFailure } from './channel.ts';
import { FETCH_ORIENTATION, FETCH_TYPE, type OperationHandle } from './cli-service.ts';
import { fieldOf, pageOf } from './row-sets.ts';

const LOG_LINES_PER_FETCH = 1000;

/** A statement or a listing that the server is running, or whose rows it holds. */
export class Operation {
  readonly handle: OperationHandle;
  readonly #channel: Channel;
  #hasLog: boolean;

  constructor(channel: Channel, handle: OperationHandle, hasLog: boolean) {
    this.handle = handle;
    this.#channel = channel;
    this.#hasLog = hasLog;
  }

  async poll(): Promise<OperationStatus> {
    const operationHandle = this.handle;
    const status = await this.#channel.call('GetOperationStatus', {
      operationHandle,
      getProgressUpdate: true,
    });
    const log = await this.#readLog();
    switch (status.operationState) {
      case 'finished': {
        if (!(status.hasResultSet ?? operationHandle.hasResultSet)) return { state: 'succeeded', log };
        const { schema } = await this.#channel.call('GetResultSetMetadata', { operationHandle });
        return { state: 'succeeded', log, columns: schema?.columns.map(fieldOf) };
      }
      case 'canceled':
      case 'closed':
        return { state: 'stopped', log };
      case 'timed-out':
        return {
          state: 'failed',
          log,
          failure: { headline: "The statement ran past the server's time limit" },
        };
      case 'error':
      case 'unknown':
        return { state: 'failed', log, failure: serverFailure(status) };
      default:
        // Despite its name, the percentage runs from 0 to 1. A server that does not know says 0.
        return {
          state: 'running',
          log,
          fraction: status.progressUpdateResponse?.progressedPercentage || undefined,
        };
    }
  }

  async fetch(
    maxRows: number,
    from: keyof typeof FETCH_ORIENTATION,
    fetchType = FETCH_TYPE.rows,
  ): Promise<Page> {
    const request = {
      operationHandle: this.handle,
      orientation: FETCH_ORIENTATION[from],
      maxRows,
      fetchType,
    };
    return pageOf((await this.#channel.call('FetchResults', request)).results);
  }

  /** A server may keep no logs, and the statement does not depend on them. */
  async #readLog(): Promise<string[]> {
    const log: string[] = [];
    try {
      while (this.#hasLog) {
        const [lines = []] = await this.fetch(LOG_LINES_PER_FETCH, 'next', FETCH_TYPE.log);
        log.push(...lines.map(String));
        if (lines.length < LOG_LINES_PER_FETCH) break;
      }
    } catch (error) {
      this.#hasLog = ClusterError.from(error).trouble !== 'refused';
    }
    return log;
  }
}
