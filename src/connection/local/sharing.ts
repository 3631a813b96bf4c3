import type { Session, Workspace } from '../../engine/running.ts';
import type { Sharing } from '../sharing.ts';

/** Sharing is built on this layer, so a host that wants it hands it in. */
export type SharingLoader = (workspace: Workspace, session: Session) => Promise<Sharing>;

const NO_SHARING: SharingLoader = () => Promise.reject(new Error('This connection cannot share'));

export function localSharing(workspace: Workspace, session: Session, load = NO_SHARING): Sharing {
  const loaded = (): Promise<Sharing> => load(workspace, session);
  return {
    describe: async (...args) => (await loaded()).describe(...args),
    pack: async (...args) => (await loaded()).pack(...args),
    planCopy: async (...args) => (await loaded()).planCopy(...args),
    keep: async (...args) => (await loaded()).keep(...args),
  };
}
