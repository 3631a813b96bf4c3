import type { Store } from '../../../engine/storage/store.ts';
import { Workspace } from '../../../engine/workspace.ts';
import { localConnection } from '../local-connection.ts';

export async function connectTo(store: Store) {
  return localConnection(await Workspace.open({ store, clock: Date.now, yieldToHost: async () => {} }));
}
