import type { StatementProgress } from '../queries.ts';
import type { Watch } from '../watch.ts';
import { Cursor } from './cursor.ts';
import { ClusterError, type HiveServer, type OperationStatus } from './hive-server.ts';

const LONGEST_PAUSE_MILLISECONDS = 500;

/** How an operation ended well: with rows or without, or by Stop. */
export type Ending =
  { readonly status: 'succeeded'; readonly cursor?: Cursor } | { readonly status: 'stopped' };

/** Follows an operation to its end, and rejects if it fails. Unless it has rows, it is then closed. */
export async function follow(
  server: HiveServer,
  operation: string,
  watch?: Watch<StatementProgress>,
): Promise<Ending> {
  let cursor: Cursor | undefined;
  // Whether Stop came in time is for the next poll to tell.
  const cancel = (): void =>
    void server
      .cancel(operation)
      .catch((error: Error) =>
        watch?.onProgress?.({ kind: 'log', line: `Stop was not taken: ${error.message}` }),
      );
  if (watch?.signal?.aborted) cancel();
  watch?.signal?.addEventListener('abort', cancel);
  try {
    const { state, failure, columns } = await pollToEnd(server, operation, watch);
    if (failure) throw new ClusterError('refused', failure);
    if (state === 'stopped') return { status: 'stopped' };
    cursor = columns?.length ? new Cursor(server, operation, columns) : undefined;
    return { status: 'succeeded', cursor };
  } catch (error) {
    const { trouble, failure } = ClusterError.from(error);
    // The operation had started, so it is no longer known to have done nothing.
    throw new ClusterError(trouble === 'refused' ? trouble : 'lost', failure);
  } finally {
    watch?.signal?.removeEventListener('abort', cancel);
    if (!cursor) await server.release(operation).catch(() => {});
  }
}

async function pollToEnd(
  server: HiveServer,
  operation: string,
  watch?: Watch<StatementProgress>,
): Promise<OperationStatus> {
  for (let pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLISECONDS)) {
    const status = await server.poll(operation);
    for (const line of status.log) watch?.onProgress?.({ kind: 'log', line });
    if (status.state !== 'running') return status;
    if (status.fraction !== undefined) watch?.onProgress?.({ kind: 'work', done: status.fraction, total: 1 });
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
