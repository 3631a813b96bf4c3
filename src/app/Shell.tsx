import { type ReactNode, Suspense, useEffect, useMemo, useState } from 'react';
import { DropArea } from '../ui/DropZone.tsx';
import { Loading } from '../ui/Progress.tsx';
import { Toasts } from '../ui/Toasts.tsx';
import type { EnteredLab } from '../views/classroom/enter-lab.tsx';
import type { EnteredShare } from '../views/sharing/enter-share.tsx';
import { InSightContext, useCommands } from '../views/workbench/commands.ts';
import { useConnection } from '../views/workbench/connection.ts';
import { LocalOnly } from '../views/workbench/LocalOnly.tsx';
import { useNavigation } from '../views/workbench/navigation.ts';
import { takeDroppedFiles } from '../views/workbench/open-files.ts';
import { BackupReminder } from './BackupReminder.tsx';
import { ClearedNotice } from './ClearedNotice.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { Header } from './Header.tsx';
import { HiveTabs } from './HiveTabs.tsx';
import { LabFrame } from './LabFrame.tsx';
import styles from './Shell.module.css';
import { StatusBanner } from './StatusBanner.tsx';
import { shellCommands } from './shell-commands.ts';
import { TaskTray } from './TaskTray.tsx';
import type { View } from './view.ts';
import { HIVE_VIEWS, VIEWS } from './views.ts';

interface ShellProps {
  readonly lab?: EnteredLab;
  readonly share?: EnteredShare;
  /** `sideSwitch` and `banner` are given only if there is a cluster. */
  readonly sideSwitch?: ReactNode;
  readonly banner?: ReactNode;
}

function ViewContent({ view, path }: { readonly view: View; readonly path: string }): ReactNode {
  const connection = useConnection();
  const { cluster } = connection;
  // The key remounts the view, so that nothing read from this browser is shown for the cluster, or the reverse.
  const content = <view.Component key={view.sides === 'follows' ? cluster?.server : undefined} path={path} />;
  const shown = view.sides ? content : <LocalOnly what={view.label}>{content}</LocalOnly>;
  if (!HIVE_VIEWS.includes(view)) return shown;
  return (
    <DropArea
      label="Drop a script or a data file"
      onTree={(entries) => takeDroppedFiles(connection, entries)}
    >
      {shown}
    </DropArea>
  );
}

export function Shell({ lab, share, sideSwitch, banner }: ShellProps): ReactNode {
  const { route, lastPaths } = useNavigation();
  const current = VIEWS.find(({ id }) => id === route.view) ?? VIEWS[0]!;
  const [alive, setAlive] = useState<readonly View[]>([]);
  if (current.staysAlive && !alive.includes(current)) setAlive([...alive, current]);

  const connection = useConnection();
  useCommands(useMemo(() => shellCommands(connection), [connection]));
  useEffect(() => {
    document.title = [current.label, (lab ?? share)?.title, 'Skep'].filter(Boolean).join(' · ');
  }, [current, lab, share]);

  return (
    <div className={styles.shell} data-tall={current.isTall}>
      <Header current={current}>{sideSwitch}</Header>
      {share?.bar}
      <LabFrame lab={lab}>
        <main className={styles.main}>
          <h1 className={styles.title}>{current.label}</h1>
          <StatusBanner />
          {banner}
          {!lab && !share && <ClearedNotice />}
          {!lab && !share && <BackupReminder />}
          {HIVE_VIEWS.includes(current) && <HiveTabs current={current} />}
          <div className={styles.stack}>
            {VIEWS.filter((view) => view === current || alive.includes(view)).map((view) => (
              <div key={view.id} className={styles.view} inert={view !== current}>
                <InSightContext value={view === current}>
                  <ErrorBoundary>
                    <Suspense fallback={<Loading />}>
                      <ViewContent view={view} path={lastPaths.get(view.id) ?? ''} />
                    </Suspense>
                  </ErrorBoundary>
                </InSightContext>
              </div>
            ))}
          </div>
          <TaskTray />
        </main>
      </LabFrame>
      <Toasts />
    </div>
  );
}
