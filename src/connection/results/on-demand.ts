import type { Results } from '../results.ts';

/** The services' code is loaded at first use. A download that fails is tried again at the next. */
export function resultsOnDemand(load: () => Promise<Results>): Results {
  let loaded: Results | undefined;
  async function services(): Promise<Results> {
    const made = loaded ?? (await load());
    return (loaded ??= made);
  }
  return {
    arrange: async (...args) => (await services()).arrange(...args),
    profile: async (...args) => (await services()).profile(...args),
    chart: async (...args) => (await services()).chart(...args),
    pivot: async (...args) => (await services()).pivot(...args),
    copy: async (...args) => (await services()).copy(...args),
    export: async (...args) => (await services()).export(...args),
  };
}
