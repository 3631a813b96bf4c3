import { useEffect, useRef, useState } from 'react';
import type { ImportRequest, Inspection } from '../../../connection/imports.ts';
import { useConnection } from '../../workbench/connection.ts';

/** Lets the user finish a word before the file is read again. */
const TYPING_MILLISECONDS = 200;

interface InspectionState {
  /** The latest there has been, even while another is on the way. */
  readonly inspection?: Inspection;
  readonly error?: unknown;
  readonly isReading: boolean;
  readonly fraction?: number;
}

/** Inspects the file whenever the request changes. Keep `request` stable with `useMemo`. */
export function useInspection(request: ImportRequest): InspectionState {
  const { imports } = useConnection();
  const [answer, setAnswer] = useState<Omit<InspectionState, 'isReading'> & { readonly to?: ImportRequest }>(
    {},
  );
  const delay = useRef(0);

  useEffect(() => {
    const stop = new AbortController();
    const show = (change: typeof answer): void => {
      if (!stop.signal.aborted) setAnswer((last) => ({ ...last, fraction: undefined, ...change }));
    };
    const timer = setTimeout(() => {
      delay.current = TYPING_MILLISECONDS;
      imports
        .inspect(request, {
          signal: stop.signal,
          onProgress: ({ done, total }) => show({ fraction: done / total }),
        })
        .then(
          (inspection) => show({ to: request, inspection, error: undefined }),
          (error: unknown) => show({ to: request, error }),
        );
    }, delay.current);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [imports, request]);

  useEffect(() => () => void imports.release().catch(() => {}), [imports]);

  return { ...answer, isReading: answer.to !== request };
}
