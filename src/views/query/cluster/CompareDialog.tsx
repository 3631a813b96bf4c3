import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Comparison } from '../../../connection/cluster/compare.ts';
import { type Field, STRING, typeName } from '../../../engine/values.ts';
import { Callout } from '../../../ui/Callout.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { countOf, formatCount, messageOf } from '../../../ui/format.ts';
import { Grid } from '../../../ui/grid/Grid.tsx';
import { Loading } from '../../../ui/Progress.tsx';
import { useConnection, type WorkbenchConnection } from '../../workbench/connection.ts';
import { heldRows } from '../../workbench/held-rows.ts';
import { mainSessionOf } from '../../workbench/session.ts';
import type { Live } from '../../workbench/use-live.ts';
import { scopeOf, worksheetsOf } from '../worksheets/worksheets-of.ts';
import styles from './cluster.module.css';

async function compare(
  connection: WorkbenchConnection,
  query: string,
  signal: AbortSignal,
): Promise<Comparison | undefined> {
  const { local, control } = connection.cluster!;
  const { compareSides } = await import('../../../connection/cluster/compare.ts');
  const { all, activeId } = worksheetsOf(connection).state.getState();
  const worksheet = all.find(({ id }) => id === activeId)!;
  const on = <T,>(side: WorkbenchConnection, work: () => Promise<T>): Promise<T | undefined> =>
    mainSessionOf(side).within(scopeOf(side, worksheet), (session) => session.enter().then(work), { signal });
  return on(local, () =>
    on(connection, () =>
      compareSides(query, { browser: local.queries, cluster: connection.queries, control }, signal),
    ),
  );
}

/** Runs the query on both sides. Closing it stops them. */
export function CompareDialog({
  query,
  onClose,
}: {
  readonly query: string;
  readonly onClose: () => void;
}): ReactNode {
  const connection = useConnection();
  const [{ value, error }, setLive] = useState<Live<Comparison>>({});
  useEffect(() => {
    const stop = new AbortController();
    void compare(connection, query, stop.signal)
      .then(
        (found) => ({ value: found }),
        (why: unknown) => ({ error: why }),
      )
      .then((live) => stop.signal.aborted || setLive(live));
    return () => stop.abort();
  }, [connection, query]);
  return (
    <Dialog title={`This browser and ${connection.cluster!.server}`} size="large" onClose={onClose}>
      {value ? (
        <Differences {...value} />
      ) : error ? (
        <Callout tone="error">{messageOf(error)}</Callout>
      ) : (
        <Loading label="Running on both sides" />
      )}
    </Dialog>
  );
}

function columnRemarks({ browser, cluster }: Comparison): string[] {
  if (browser.columns.length !== cluster.columns.length)
    return [
      `This browser gives ${countOf(browser.columns.length, 'column')}, and the cluster ${cluster.columns.length}.`,
    ];
  return browser.columns.flatMap(({ name, type }, at) => {
    const [here, there] = [typeName(type), typeName(cluster.columns[at]!.type)];
    // The cluster does not tell the type of a complex value.
    return here === there || here.includes('<')
      ? []
      : `${name} is ${here} in this browser, and ${there} on the cluster.`;
  });
}

function Differences(comparison: Comparison): ReactNode {
  const { browser, cluster, onlyInBrowser, onlyOnCluster, isSameOrder } = comparison;
  const source = useMemo(() => {
    const widest = cluster.columns.length < browser.columns.length ? browser.columns : cluster.columns;
    const columns: Field[] = [{ name: 'only in', type: STRING }, ...widest];
    const label = (side: string, rows: Comparison['onlyInBrowser']): (string | null)[][] =>
      rows.map((row) => [side, ...widest.map((_, at) => (at < row.length ? row[at]! : ''))]);
    return heldRows(columns, [
      ...label('this browser', onlyInBrowser),
      ...label('the cluster', onlyOnCluster),
    ]);
  }, [browser, cluster, onlyInBrowser, onlyOnCluster]);
  const shared = browser.rows.length - onlyInBrowser.length;
  return (
    <>
      {source.rowCount === 0 ? (
        <Callout tone="success">
          Both sides give the same {countOf(shared, 'row')}
          {shared > 1 && (isSameOrder ? ', in the same order' : ', in a different order')}.
        </Callout>
      ) : (
        <Callout tone="note">
          The answers differ: {countOf(shared, 'row')} on both sides, {formatCount(onlyInBrowser.length)} only
          in this browser, and {formatCount(onlyOnCluster.length)} only on the cluster.
        </Callout>
      )}
      {columnRemarks(comparison).map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
      {source.rowCount > 0 && (
        <div className={styles.differences}>
          <Grid label="Differences" source={source} />
        </div>
      )}
    </>
  );
}
