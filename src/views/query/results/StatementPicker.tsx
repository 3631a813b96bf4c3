import { memo, type ReactNode, useEffect, useRef } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { oneLine } from '../../workbench/one-line.ts';
import { StatusIcon } from '../../workbench/StatusIcon.tsx';
import type { Run } from '../runs.ts';
import styles from './results.module.css';

export interface Choice {
  readonly runId: string;
  readonly index: number;
}

interface Props {
  readonly run: Run;
  readonly chosen: number;
  readonly onChoose: (choice: Choice) => void;
}

/** What the user most wants to see: what went wrong, else the last rows, else the last statement. */
export function defaultChoice({ statements }: Run): number {
  const index = statements.findLastIndex(({ outcome }) => outcome.status !== 'succeeded' || outcome.result);
  return index < 0 ? statements.length - 1 : index;
}

/** Every statement of a script has its own result. */
export const StatementPicker = memo(function StatementPicker({
  run: { id, statements },
  chosen,
  onChoose,
}: Props): ReactNode {
  const group = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Only sideways: `scrollIntoView` would pull a notebook to a cell that is drawn out of sight.
    const [row, button] = [group.current, group.current?.children[chosen]].map((each) =>
      each?.getBoundingClientRect(),
    );
    if (row && button)
      group.current!.scrollLeft += Math.min(button.left - row.left, Math.max(0, button.right - row.right));
  }, [chosen]);
  if (statements.length < 2) return null;
  return (
    <ToggleButtonGroup ref={group} aria-label="Statements" className={styles.picker} selectedKeys={[chosen]}>
      {statements.map(({ text, outcome }, index) => (
        <ToggleButton key={index} id={index} onPress={() => onChoose({ runId: id, index })}>
          <StatusIcon status={outcome.status} notes={outcome.notes} />
          <span title={oneLine(text)}>
            {index + 1}. {oneLine(text)}
          </span>
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
});
