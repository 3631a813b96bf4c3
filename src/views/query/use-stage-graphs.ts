import { useEffect, useState } from 'react';
import { type Outcome, stageGraphsOf } from '../../connection/queries.ts';
import type { StageGraph } from '../../engine/explanations.ts';
import { useConnection } from '../workbench/connection.ts';

/** The plans that a statement ran; undefined until they have come. */
export function useStageGraphs(outcome: Outcome | undefined): readonly StageGraph[] | undefined {
  const { queries } = useConnection();
  const [answer, setAnswer] = useState<{ outcome: Outcome; graphs: readonly StageGraph[] }>();
  useEffect(() => {
    if (!outcome) return undefined;
    let isWanted = true;
    // A result that is gone has no plans to show, and its grid says so.
    void stageGraphsOf(outcome, queries)
      .catch(() => [])
      .then((graphs) => isWanted && setAnswer({ outcome, graphs }));
    return () => void (isWanted = false);
  }, [outcome, queries]);
  return answer?.outcome === outcome ? answer?.graphs : undefined;
}
