import { HiveError } from '../../engine/errors.ts';
import type { Results } from '../results.ts';
import { resultsOnDemand } from '../results/on-demand.ts';
import type { ResultSource } from '../results/source.ts';
import type { HeldResults } from './held-results.ts';
import type { Sessions } from './sessions.ts';

export function localResults(held: HeldResults, sessions: Sessions, host: ResultSource['host']): Results {
  const source: ResultSource = {
    host,
    rows: async (id) => held.get(id),
    keep(rows, origin) {
      held.get(origin);
      return held.keepRows(rows, origin);
    },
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
  return resultsOnDemand(async () => (await import('../results/services.ts')).resultServices(source));
}
