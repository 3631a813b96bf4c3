import { useEffect, useState } from 'react';
import { type Failure, failureOf } from '../../../connection/failure.ts';
import type { Pivot, PivotSpec } from '../../../connection/pivot.ts';
import { useConnection } from '../../workbench/connection.ts';

/** All are absent while the worker computes it. */
interface Answer {
  readonly pivot?: Pivot;
  readonly failure?: Failure;
}

/** The pivot's table is held for as long as it is shown. */
export function usePivot(result: string, spec: PivotSpec): Answer {
  const { results, queries } = useConnection();
  const [answer, setAnswer] = useState<Answer & { readonly to?: PivotSpec }>({});
  useEffect(() => {
    const stopper = new AbortController();
    const { signal } = stopper;
    const answering = results.pivot(result, spec, { signal }).then(
      (pivot): Answer => ({ pivot }),
      (error: unknown): Answer => ({ failure: failureOf(error) }),
    );
    void answering.then((found) => signal.aborted || setAnswer({ ...found, to: spec }));
    return () => {
      stopper.abort();
      setAnswer({});
      void answering.then(({ pivot }) => pivot && queries.release(pivot.table.id));
    };
  }, [results, queries, result, spec]);
  return answer.to === spec ? answer : {};
}
