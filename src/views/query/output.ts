import { create } from 'zustand';
import type { LocalConnection } from '../../connection/connection.ts';
import { type Explanation, explain } from '../../connection/explain.ts';
import { type Failure, failureOf } from '../../connection/failure.ts';
import { MAIN_SESSION } from '../../connection/queries.ts';
import { mainSessionOf } from '../workbench/session.ts';
import type { Worksheet } from './worksheets/worksheets.ts';
import { scopeOf } from './worksheets/worksheets-of.ts';

/** A press of Visual Explain. It has neither plan nor failure while it waits. */
export interface ExplainRequest {
  readonly worksheetId: string;
  readonly statement: string;
  readonly plan?: Explanation;
  readonly failure?: Failure;
}

interface Output {
  /** Which tab is open below the editor. */
  readonly tab: string;
  readonly explained?: ExplainRequest;
}

export const useOutput = create<Output>(() => ({ tab: 'results' }));

/** Readies the output tabs for a run: leaves the Explain and Log tabs, and forgets a plan that was only explained. */
export function makeWayForRun(): void {
  useOutput.setState(({ tab }) => ({
    tab: tab === 'explain' || tab === 'log' ? 'results' : tab,
    explained: undefined,
  }));
}

export async function explainVisually(
  connection: LocalConnection,
  worksheet: Worksheet,
  statement: string,
): Promise<void> {
  const request = { worksheetId: worksheet.id, statement };
  useOutput.setState({ tab: 'explain', explained: request });
  const planning = mainSessionOf(connection).within(scopeOf(connection, worksheet), async (session) => {
    await session.enter();
    return explain(connection.queries, MAIN_SESSION, statement);
  });
  const answer = await planning.then(
    (found) => ({ plan: found }),
    (error: unknown) => ({ failure: failureOf(error) }),
  );
  if (useOutput.getState().explained === request)
    useOutput.setState({ explained: { ...request, ...answer } });
}
