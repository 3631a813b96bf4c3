import { type ReactNode, useEffect, useRef } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { oneLine } from '../../workbench/one-line.ts';
import { StatusIcon } from '../../workbench/StatusIcon.tsx';
import type { Run } from '../runs.ts';
import styles from './results.module.css';

interface Props {
  readonly run: Run;
  readonly chosen: number;
  readonly onChoose: (index: number) => void;
}

/** Every statement of a script has its own result. */
export function StatementPicker({ run: { statements }, chosen, onChoose }: Props): ReactNode {
  const group = useRef<HTMLDivElement>(null);
  useEffect(() => {
    group.current?.children[chosen]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [chosen]);
  if (statements.length < 2) return null;
  return (
    <ToggleButtonGroup ref={group} aria-label="Statements" className={styles.picker} selectedKeys={[chosen]}>
      {statements.map(({ text, outcome }, index) => (
        <ToggleButton key={index} id={index} onPress={() => onChoose(index)}>
          <StatusIcon status={outcome.status} notes={outcome.notes} />
          <span>
            {index + 1}. {oneLine(text)}
          </span>
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
