import type { LocalConnection } from '../../connection/connection.ts';
import { errorOf } from '../../connection/failure.ts';
import { localConnection } from '../../connection/local/local-connection.ts';
import { MAIN_SESSION, type TextRow } from '../../connection/queries.ts';
import { ScopedSession } from '../../connection/scope.ts';
import { runScript } from '../../connection/script.ts';
import type { SharedDocument } from '../../connection/sharing.ts';
import { Workspace } from '../../engine/running.ts';
import { MemoryStore } from '../../engine/store.ts';
import { runTransformScript } from '../../shell/transform-runner.ts';
import { readFragment } from '../format/link.ts';
import { installShare } from '../install.ts';
import { sharingOf } from '../sharing.ts';

function newWorkspace(timeZone = 'UTC') {
  const host = { clock: Date.now, yieldToHost: async () => {}, runScript: runTransformScript, timeZone };
  return Workspace.open({ store: new MemoryStore(), ...host });
}

const loadSharing = async (...args: Parameters<typeof sharingOf>) => sharingOf(...args);

export async function connect(timeZone?: string) {
  return localConnection(await newWorkspace(timeZone), undefined, undefined, loadSharing);
}

export function worksheet(text: string, scope: Partial<SharedDocument> = {}): SharedDocument {
  return { kind: 'worksheet', title: 'Stuck', text, database: 'default', variables: [], ...scope };
}

/** Presses Execute. Gives the rows of every statement, and the document as the run leaves it. */
export async function execute({ queries }: LocalConnection, document: SharedDocument) {
  const session = new ScopedSession(queries, MAIN_SESSION, document);
  const rows: TextRow[] = [];
  for await (const { outcome } of runScript((text) => session.execute(text), document.text)) {
    if (outcome.failure) throw errorOf(outcome.failure);
    rows.push(...(outcome.result?.firstRows ?? []));
  }
  const variables = [...new Map([...document.variables, ...(await session.assigned())])];
  await session.leave();
  return { rows, document: { ...document, database: session.database, variables } };
}

/** Opens a share, or a link's fragment, in a new workspace, as the page and its worker do. */
export async function openAsReader(share: Uint8Array | string) {
  const workspace = await newWorkspace();
  const bytes = typeof share === 'string' ? readFragment(share).bytes : share;
  const { document, session } = await installShare(workspace, { bytes, carrier: 'link' });
  const keeper = { states: new Map([[MAIN_SESSION, session]]), onState() {} };
  const reader = await localConnection(workspace, keeper, undefined, loadSharing);
  for (const { id, value } of await reader.documents.list('settings'))
    await reader.queries.execute(MAIN_SESSION, `SET ${id}=${value as string}`);
  return { reader, document };
}
