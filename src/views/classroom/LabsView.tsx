import { lazy, type ReactNode, Suspense, use } from 'react';
import { DropArea } from '../../ui/DropZone.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { InSightContext } from '../workbench/commands.ts';
import { hrefTo, type ViewProps } from '../workbench/navigation.ts';
import { LabCatalogue, takeLab } from './LabCatalogue.tsx';
import styles from './labs.module.css';

const GradingDesk = lazy(async () => ({ default: (await import('./grading/GradingDesk.tsx')).GradingDesk }));

export function LabsView({ path }: ViewProps): ReactNode {
  const isTeaching = path === '/teach';
  const isInSight = use(InSightContext);
  // Grading goes on out of sight. The list of labs is read afresh at each visit.
  if (!isTeaching && !isInSight) return null;
  const page = (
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
  if (isTeaching) return page;
  return (
    <DropArea label="Drop a lab file to open it" onFiles={takeLab}>
      {page}
    </DropArea>
  );
}
