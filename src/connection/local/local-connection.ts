import type { Workspace } from '../../engine/running.ts';
import type { ConnectionEvent, LocalConnection } from '../connection.ts';
import { MAIN_SESSION } from '../queries.ts';
import { localCatalog } from './catalog.ts';
import { eventsFor } from './change-events.ts';
import { localDocuments } from './documents.ts';
import { FileAccess } from './file-access.ts';
import { localFiles } from './files.ts';
import { HeldResults } from './held-results.ts';
import { localHistory } from './history.ts';
import { type ImporterLoader, localImports } from './imports.ts';
import { localMaintenance } from './maintenance.ts';
import { localQueries } from './queries.ts';
import { localResults } from './results.ts';
import { type SessionKeeper, Sessions } from './sessions.ts';
import { localSharing, type SharingLoader } from './sharing.ts';

/** A connection to a workspace in this thread. Closing it closes the workspace. */
export async function localConnection(
  workspace: Workspace,
  keeper?: SessionKeeper,
  loadImporter?: ImporterLoader,
  loadSharing?: SharingLoader,
): Promise<LocalConnection> {
  const { repository } = workspace;
  const sessions = new Sessions(workspace, keeper);
  const main = await sessions.get(MAIN_SESSION);
  const held = new HeldResults();
  const listeners = new Set<(event: ConnectionEvent) => void>();
  const emit = (event: ConnectionEvent): void => listeners.forEach((listener) => listener(event));
  repository.subscribe((changes) => eventsFor(changes).forEach(emit));
  return {
    queries: localQueries(sessions, held, emit),
    results: localResults(held, sessions, workspace.host),
    catalog: localCatalog(
      () => main.metastore(repository.view()),
      () => main.state,
    ),
    files: localFiles(new FileAccess(repository, (transaction) => main.hdfs(transaction)), (bytes) =>
      workspace.expectFiles(bytes),
    ),
    imports: localImports(main, loadImporter),
    documents: localDocuments(repository),
    history: localHistory(workspace),
    maintenance: localMaintenance(workspace),
    sharing: localSharing(workspace, main, loadSharing),
    timeZone: workspace.host.timeZone,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close: () => workspace.close(),
  };
}
