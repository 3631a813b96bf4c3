import { Result } from '../../engine/result.ts';
import { HiveError } from '../../engine/types/error.ts';
import type { ResultSource } from '../results/source.ts';
import type { Results } from '../results.ts';
import type { HeldResults } from './held-results.ts';
import type { Sessions } from './sessions.ts';

const NO_REPORT = { notes: [], log: [], fileEvents: [], reducerStarts: [], stageGraphs: [] };

/** The services' code is loaded at first use. */
export function localResults(held: HeldResults, sessions: Sessions, host: ResultSource['host']): Results {
  const source: ResultSource = {
    host,
    rows: async (id) => held.get(id),
    keep: ({ fields, batches }, origin) => held.keep(new Result(fields, batches, NO_REPORT), origin),
    async stream({ session: name, statement, database }, consumer, signal) {
      const session = await sessions.get(name);
      if (session.state.database !== database) {
        throw new HiveError(
          `The query ran in ${database}, but the database in use is now ${session.state.database}`,
          {
            explanation: 'Execute it again first.',
          },
        );
      }
      await session.stream(statement, consumer, { signal });
    },
  };
  let loaded: Results | undefined;
  async function services(): Promise<Results> {
    const { resultServices } = await import('../results/services.ts');
    return (loaded ??= resultServices(source));
  }
  return {
    arrange: async (...args) => (await services()).arrange(...args),
    profile: async (...args) => (await services()).profile(...args),
    chart: async (...args) => (await services()).chart(...args),
    copy: async (...args) => (await services()).copy(...args),
    export: async (...args) => (await services()).export(...args),
  };
}
