import type { ReactNode } from 'react';
import { useConnection } from '../../workbench/connection.ts';
import styles from './cluster.module.css';

/** Beside Execute: where the statement will run, if there is more than one place. */
export function SideLabel(): ReactNode {
  const { cluster, clusterAccess } = useConnection();
  if (!clusterAccess) return null;
  return (
    <span className={styles.side} data-cluster={cluster ? true : undefined}>
      {cluster ? `on ${cluster.server}` : 'in this browser'}
    </span>
  );
}
