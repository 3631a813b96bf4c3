/** Analysis cannot wait, so `bind` throws this for code that is still to be downloaded, or a file still to be read. */
export class LibraryNotLoaded extends Error {
  readonly loading: Promise<unknown>;

  constructor(loading: Promise<unknown>) {
    super('A function needs code that is not loaded yet');
    this.loading = loading;
  }
}

/** Code that few queries need, and that is therefore no part of the first download. */
export function onDemand<Library>(load: () => Promise<Library>): () => Library {
  let library: Library | undefined;
  return () => {
    if (library) return library;
    throw new LibraryNotLoaded(load().then((loaded) => (library = loaded)));
  };
}

/** Runs something that binds functions, and again each time that one of them had to load its library first. */
export async function withLibraries<T>(attempt: () => T | Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof LibraryNotLoaded)) throw error;
      await error.loading;
    }
  }
}
