import { FastForward, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { OneShotButton } from '../../../ui/OneShotButton.tsx';
import { Tooltip } from '../../../ui/Tooltip.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { cellRunsOf } from './cell-runs.ts';
import type { notebookCommands } from './notebook-commands.ts';
import type { NotebookController } from './notebook-controller.ts';
import styles from './notebooks.module.css';

export interface ControlProps {
  readonly controller: NotebookController;
  readonly commands: ReturnType<typeof notebookCommands>;
}

export function useIsRunning({ id }: NotebookController): boolean {
  return useStore(cellRunsOf(useConnection()).state, ({ queues }) => queues.has(id));
}

/** It becomes Stop while the notebook runs. */
export function RunAllButton({ controller, commands }: ControlProps): ReactNode {
  const isRunning = useIsRunning(controller);
  const main = isRunning ? commands.stop : commands.runAll;
  return (
    <Tooltip text={main.label} shortcut={main.key}>
      <OneShotButton
        variant={isRunning ? 'danger' : 'primary'}
        icon={isRunning ? Square : FastForward}
        className={styles.runAll}
        onPress={() => (isRunning ? controller.stop() : controller.runFrom(0))}
      >
        {isRunning ? 'Stop' : 'Run All'}
      </OneShotButton>
    </Tooltip>
  );
}
