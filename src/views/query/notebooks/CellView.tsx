import { Check, Pencil, Play, Square } from 'lucide-react';
import { memo, type ReactNode, useCallback, useRef, useSyncExternalStore } from 'react';
import { useStore } from 'zustand';
import { STALENESS, type Staleness } from '../../../notebook/staleness.ts';
import { Badge } from '../../../ui/Badge.tsx';
import { Button, IconButton } from '../../../ui/Button.tsx';
import { performOnce } from '../../../ui/OneShotButton.tsx';
import { useConnection } from '../../workbench/connection.ts';
import { runsOf } from '../runs.ts';
import { CellOutput } from './CellOutput.tsx';
import { QuerySource, TextSource } from './CellSource.tsx';
import { CellTools } from './CellTools.tsx';
import { cellRunsOf } from './cell-runs.ts';
import type { NotebookController } from './notebook-controller.ts';
import styles from './notebooks.module.css';
import { cellKey, notebooksOf, type StoredCell } from './notebooks.ts';
import { useIsNear } from './use-is-near.ts';

interface Props {
  readonly cell: StoredCell;
  readonly position: number;
  readonly controller: NotebookController;
  readonly isSelected: boolean;
  /** Present while the cell is being edited. */
  readonly editorElement?: HTMLElement;
}

interface PartProps {
  readonly controller: NotebookController;
  readonly cellId: string;
}

function useStaleness({ controller, cellId }: PartProps): Staleness | undefined {
  const connection = useConnection();
  const cellRuns = cellRunsOf(connection);
  const subscribe = useCallback(
    (listener: () => void) => {
      const stores = [notebooksOf(connection), runsOf(connection), cellRuns, cellRuns.results];
      const stops = stores.map(({ state }) => state.subscribe(listener));
      return () => stops.forEach((stop) => stop());
    },
    [connection, cellRuns],
  );
  return useSyncExternalStore(subscribe, () => {
    const position = controller.positionOf(cellId);
    return position < 0 ? undefined : cellRuns.stalenessOf(controller.notebook!, position);
  });
}

/** The button that runs a query cell, and how its result stands. */
const RunControl = memo(function RunControl(props: PartProps): ReactNode {
  const { controller, cellId } = props;
  const staleness = useStaleness(props);
  const turn = useStore(cellRunsOf(useConnection()).state, ({ queues }) => {
    const at = queues.get(controller.id)?.findIndex((each) => each.cellId === cellId) ?? -1;
    return at < 0 ? undefined : at === 0 ? 'running' : 'waiting';
  });
  return (
    <>
      <IconButton
        size="small"
        className={styles.run}
        icon={turn ? Square : Play}
        label={turn ? 'Stop the run' : 'Run cell'}
        shortcut={turn ? 'Mod+.' : 'Mod+Enter'}
        onPress={() =>
          performOnce('Run All', () => (turn ? controller.stop() : controller.run([{ cellId }])))
        }
      />
      {turn === 'waiting' && <span className={styles.state}>Waiting</span>}
      {!turn && staleness && (
        <span className={styles.state} title={STALENESS[staleness]}>
          <Badge tone="note">Out of date</Badge> <span>{STALENESS[staleness]}</span>
        </span>
      )}
    </>
  );
});

export const CellView = memo(function CellView({
  cell,
  position,
  controller,
  isSelected,
  editorElement,
}: Props): ReactNode {
  const { id, kind } = cell;
  const element = useRef<HTMLDivElement>(null);
  const isNear = useIsNear(element) || isSelected;
  const run = useStore(runsOf(useConnection()).state, (runs) => runs.get(cellKey(controller.id, id)));
  const source = { cell, controller, editorElement };
  function finish(): void {
    controller.finishText();
    controller.select(id);
  }
  return (
    <div
      ref={element}
      role="group"
      aria-label={`Cell ${position + 1}`}
      tabIndex={isSelected || position === 0 ? 0 : -1}
      className={styles.cell}
      data-cell={id}
      data-editing={editorElement && true}
      data-selected={isSelected || undefined}
    >
      <div className={styles.heading}>
        {kind === 'query' && isNear && <RunControl controller={controller} cellId={id} />}
        {kind === 'text' && (isSelected || editorElement) && (
          <Button
            size="small"
            variant="quiet"
            icon={editorElement ? Check : Pencil}
            onPress={editorElement ? finish : () => controller.edit(id)}
          >
            {editorElement ? 'Done' : 'Edit'}
          </Button>
        )}
        {isSelected && <CellTools controller={controller} cellId={id} kind={kind} position={position} />}
        {(kind === 'query' || isSelected) && <span className={styles.number}>{position + 1}</span>}
      </div>
      {kind === 'text' ? (
        <TextSource {...source} />
      ) : (
        <div className={styles.card}>
          <QuerySource {...source} isNear={isNear} />
          {run && (
            <CellOutput
              cell={cell}
              position={position}
              controller={controller}
              run={run}
              isNear={isNear}
              isSelected={isSelected}
            />
          )}
        </div>
      )}
    </div>
  );
});
