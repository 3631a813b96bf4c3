import type { LocalConnection } from '../connection/connection.ts';
import { runScript, type ScriptStep } from '../connection/script.ts';
import { HiveError } from '../engine/errors.ts';
import { observeResult, type Scene } from './checks/observe.ts';
import { sourcesOf } from './checks/sources.ts';

const SESSION = 'solutions';

export interface SolutionRun {
  /** The statements that ran. Only the last can have failed. */
  readonly statements: readonly ScriptStep[];
  readonly failed?: ScriptStep;
  readonly hasChanged: boolean;
  /** For the step's checks, until the next solution is run. */
  readonly scene: Scene;
}

/** Runs one step's solution, or a mutant of it, in the session that all solutions share. */
export async function runSolution(connection: LocalConnection, script: string): Promise<SolutionRun> {
  const statements: ScriptStep[] = [];
  for await (const statement of runScript((text) => connection.queries.execute(SESSION, text), script))
    statements.push(statement);
  const last = statements.at(-1);
  const query = (): ScriptStep => {
    if (last?.outcome.result) return last;
    throw new HiveError('the solution does not end with a query', {
      explanation: 'Say what to check instead, for example with "-- check: table NAME".',
    });
  };
  return {
    statements,
    failed: last?.outcome.status === 'succeeded' ? undefined : last,
    hasChanged: statements.some(({ outcome }) => outcome.step !== undefined),
    scene: {
      connection,
      answer: async () => observeResult(connection, query().outcome.result!),
      sources: async () => sourcesOf(connection, SESSION, query().text, query().outcome.database),
    },
  };
}
