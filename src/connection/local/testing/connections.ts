import { Workspace } from '../../../engine/running.ts';
import type { Store } from '../../../engine/store.ts';
import { localConnection } from '../local-connection.ts';

export async function connectTo(store: Store) {
  return localConnection(await Workspace.open({ store, clock: Date.now, yieldToHost: async () => {} }));
}
