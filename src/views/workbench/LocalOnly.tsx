import { Laptop } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import { useConnection } from './connection.ts';

/** Stands in for its children while the cluster is chosen. */
export function LocalOnly({
  what,
  children,
}: {
  readonly what: string;
  readonly children: ReactNode;
}): ReactNode {
  const { cluster } = useConnection();
  if (!cluster) return children;
  return (
    <EmptyState
      icon={Laptop}
      title={`${what} works only in this browser`}
      actions={<Button onPress={cluster.switchToBrowser}>Switch to This browser</Button>}
    >
      It cannot see or change anything on {cluster.server}.
    </EmptyState>
  );
}
