import { Fragment, type ReactNode } from 'react';
import styles from '../tables.module.css';

interface FactsProps {
  readonly title: string;
  /** One without a value is left out. */
  readonly facts: Iterable<readonly [label: string, value: ReactNode]>;
}

export function Facts({ title, facts }: FactsProps): ReactNode {
  const known = [...facts].filter(([, value]) => value !== undefined);
  if (known.length === 0) return null;
  return (
    <section className={styles.facts}>
      <h3>{title}</h3>
      <dl>
        {known.map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
