import type { Session } from '../../engine/running.ts';
import type { Imports } from '../imports.ts';

/** The importer is built on this layer, so a host that wants Upload Table hands it in. */
export type ImporterLoader = (session: Session) => Promise<Imports>;

const NO_IMPORTER: ImporterLoader = () => Promise.reject(new Error('This connection has no Upload Table'));

/** Loads the importer at first use. A download that fails is tried again at the next. */
export function localImports(session: Session, load = NO_IMPORTER): Imports {
  let importer: Imports | undefined;
  const loaded = async (): Promise<Imports> => (importer ??= await load(session));
  return {
    inspect: async (...args) => (await loaded()).inspect(...args),
    create: async (...args) => (await loaded()).create(...args),
    release: async () => importer?.release(),
  };
}
