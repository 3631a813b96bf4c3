import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { messageOf } from '../../ui/format.ts';
import { Loading } from '../../ui/Progress.tsx';
import type { Live } from '../workbench/use-live.ts';

interface LoadedProps<T> {
  /** Such as `The partitions`. */
  readonly what: string;
  readonly live: Live<T>;
  readonly children: (value: T) => ReactNode;
}

export function Loaded<T>({ what, live: { value, error }, children }: LoadedProps<T>): ReactNode {
  if (error)
    return (
      <EmptyState icon={CircleAlert} title={`${what} could not be read`}>
        {messageOf(error)}
      </EmptyState>
    );
  return value === undefined ? <Loading /> : children(value);
}
