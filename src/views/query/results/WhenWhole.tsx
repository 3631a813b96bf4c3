import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { ResultHandle } from '../../../connection/queries.ts';
import { Button } from '../../../ui/Button.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { useResultView } from './result-view.ts';
import { WorkProgress } from './WorkProgress.tsx';

interface Props {
  readonly result: ResultHandle;
  readonly icon: LucideIcon;
  readonly title: string;
  readonly children: ReactNode;
}

/** A chart or a pivot of only the first rows would mislead, and a cluster's result may be vast. */
export function WhenWhole({ result, icon, title, children }: Props): ReactNode {
  const view = useResultView(result);
  const { fetched, fetching } = useStore(view.state);
  if (!fetched.hasMore) return children;
  const action = fetching ? (
    <WorkProgress label="Fetching" progress={fetching} onStop={() => view.stop()} />
  ) : (
    <Button onPress={() => view.fetch()}>Fetch All</Button>
  );
  return (
    <EmptyState icon={icon} title={title} actions={action}>
      Some are still on the cluster. Fetch them, or aggregate in the query.
    </EmptyState>
  );
}
