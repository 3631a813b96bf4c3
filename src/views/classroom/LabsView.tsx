import { lazy, type ReactNode, Suspense } from 'react';
import { Loading } from '../../ui/Progress.tsx';
import { hrefTo, type ViewProps } from '../workbench/navigation.ts';
import { LabCatalogue } from './LabCatalogue.tsx';
import styles from './labs.module.css';

const GradingDesk = lazy(async () => ({ default: (await import('./grading/GradingDesk.tsx')).GradingDesk }));

export function LabsView({ path }: ViewProps): ReactNode {
  const isTeaching = path === '/teach';
  return (
    <div className={styles.scroller}>
      <div className={styles.page}>
        <header className={styles.top}>
          <h2>{isTeaching ? 'Build and grade a lab' : 'Labs'}</h2>
          {isTeaching ? (
            <a href={hrefTo('labs')}>All labs</a>
          ) : (
            <a href={hrefTo('labs', '/teach')}>For instructors</a>
          )}
        </header>
        <Suspense fallback={<Loading />}>{isTeaching ? <GradingDesk /> : <LabCatalogue />}</Suspense>
      </div>
    </div>
  );
}
