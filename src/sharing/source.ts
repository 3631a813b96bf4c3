import { type Metastore, Settings } from '../engine/catalog.ts';
import type { Hdfs } from '../engine/file-system.ts';
import type { Session, SessionState } from '../engine/running.ts';
import type { Transaction } from '../engine/store.ts';

/** A workspace and a session at one moment. */
export interface Source {
  readonly hdfs: Hdfs;
  readonly metastore: Metastore;
  readonly session: SessionState;
  /** The one that the session's times are in. */
  readonly timeZone: string;
}

export function sourceOf(session: Session, transaction: Transaction): Source {
  return {
    // Each file is shared with its permissions, so the reader is refused just as the sender is.
    hdfs: session.hdfs(transaction).with({ enforcePermissions: false }),
    metastore: session.metastore(transaction),
    session: session.state,
    timeZone: new Settings(session.state.settings).timeZone(session.host.timeZone),
  };
}
