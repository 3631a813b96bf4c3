import { useEffect, useState } from 'react';
import { type Failure, failureOf } from '../../connection/failure.ts';
import type { ShareContents, SharedDocument } from '../../connection/sharing.ts';
import { useConnection } from '../workbench/connection.ts';
import { mainSessionOf } from '../workbench/session.ts';

interface PackedShare {
  readonly contents?: ShareContents;
  /** Absent while the present choices are being packed, so that an earlier link is never taken for theirs. */
  readonly bytes?: Uint8Array;
  readonly failure?: Failure;
}

export function usePackedShare(document: SharedDocument, choices: ReadonlyMap<string, boolean>): PackedShare {
  const connection = useConnection();
  const [contents, setContents] = useState<ShareContents>();
  const [packed, setPacked] = useState<PackedShare & { readonly choices?: unknown }>({});

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const request = { document, choices, isOnCluster: connection.cluster !== undefined };
    async function pack(): Promise<Uint8Array> {
      await mainSessionOf(connection).ready;
      setContents(await connection.sharing.describe(request));
      return connection.sharing.pack(request, { signal });
    }
    void pack()
      .then(
        (bytes) => ({ bytes }),
        (error: unknown) => ({ failure: failureOf(error) }),
      )
      .then((answer) => signal.aborted || setPacked({ ...answer, choices }));
    return () => stop.abort();
  }, [connection, document, choices]);

  return packed.choices === choices ? { ...packed, contents } : { contents };
}
