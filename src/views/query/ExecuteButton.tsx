import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { OneShotButton, performOnce } from '../../ui/OneShotButton.tsx';
import { Tooltip } from '../../ui/Tooltip.tsx';
import type { Command } from '../workbench/commands.ts';
import styles from './EditorPane.module.css';
import type { Run } from './runs.ts';

type ExecutionCommands = Readonly<Record<'execute' | 'executeAtCursor' | 'stop', Command>>;

/** Those to offer by key and in the palette. A double press runs once, as on the button. */
export function executionCommands(
  { execute, executeAtCursor, stop }: ExecutionCommands,
  run: Run | undefined,
): Command[] {
  const once = (command: Command): Command => ({
    ...command,
    perform: () => performOnce('Execute', command.perform),
  });
  return [once(execute), once(executeAtCursor), ...(run?.running ? [stop] : [])];
}

/** It becomes Stop while the worksheet runs. */
export function ExecuteButton({
  commands,
  run,
}: {
  readonly commands: ExecutionCommands;
  readonly run: Run | undefined;
}): ReactNode {
  const main = run?.running ? commands.stop : commands.execute;
  return (
    <Tooltip text={main.label} shortcut={main.key}>
      <OneShotButton
        variant={run?.running ? 'danger' : 'primary'}
        icon={run?.running ? Square : Play}
        className={styles.execute}
        onPress={main.perform}
      >
        {run?.running ? 'Stop' : 'Execute'}
      </OneShotButton>
    </Tooltip>
  );
}
