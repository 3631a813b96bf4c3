import { Link2Off } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../connection/failure.ts';
import { EmptyState } from '../../ui/EmptyState.tsx';
import styles from './sharing.module.css';

/** Stands in for the workbench, when what the address asks for cannot be shown. */
export function FailurePage({
  failure,
  action,
}: {
  readonly failure: Failure;
  readonly action?: ReactNode;
}): ReactNode {
  return (
    <main className={styles.page}>
      <div role="alert" className={styles.page}>
        <EmptyState icon={Link2Off} title={failure.headline} actions={action}>
          {failure.explanation}
        </EmptyState>
      </div>
    </main>
  );
}
