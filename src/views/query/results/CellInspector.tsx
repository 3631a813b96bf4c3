import { Copy, ListFilter } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { type HiveType, isPrimitive, typeName } from '../../../engine/values.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { copyText } from '../../../ui/clipboard.ts';
import { countOf, formatCount } from '../../../ui/format.ts';
import { GridCellText } from '../../../ui/grid/GridCellText.tsx';
import { notifyFailure } from '../../../ui/notifications.ts';
import { useConnection } from '../../workbench/connection.ts';
import { indentNested, isNestedJson } from './indent.ts';
import { NullOrigin } from './NullOrigin.tsx';
import type { ResultView } from './result-view.ts';
import { SidePanel } from './SidePanel.tsx';
import styles from './panels.module.css';

/** A browser takes seconds to lay out much more. */
const SHOWN_CHARACTERS = 200_000;

interface Cell {
  readonly row: number;
  readonly column: number;
  readonly text: string | null;
}

function CellValue({ text, type }: { readonly text: string | null; readonly type: HiveType }): ReactNode {
  if (text === null) return <GridCellText cell={null} />;
  const start = text.slice(0, SHOWN_CHARACTERS);
  return !isPrimitive(type) || isNestedJson(start) ? indentNested(start) : start;
}

function sizeOf(text: string): string {
  const characters = text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
  const cut = text.length > SHOWN_CHARACTERS ? '; only the start is shown, but Copy takes all' : '';
  return text === '' ? 'empty text' : countOf(characters, 'character') + cut;
}

/** The whole of the selected cell. */
export default function CellInspector({ view }: { readonly view: ResultView }): ReactNode {
  const { queries } = useConnection();
  const { shown, selection } = useStore(view.state);
  const [fetched, setFetched] = useState<Cell>();
  const focus = selection?.focus;
  useEffect(() => {
    if (!focus) return;
    const { row, column } = focus;
    let isWanted = true;
    queries.fetchRows(shown.id, row, row + 1, { start: column, end: column + 1 }).then(
      (rows) => isWanted && setFetched({ row, column, text: rows[0]![0] ?? null }),
      (error) => isWanted && notifyFailure('The cell could not be read', error),
    );
    return () => void (isWanted = false);
  }, [queries, shown, focus]);

  const close = (): void => view.state.setState({ panel: undefined });
  if (!focus || !fetched) {
    return (
      <SidePanel title="Cell" onClose={close}>
        {!focus && <p className={styles.about}>Select a cell to see all of it.</p>}
      </SidePanel>
    );
  }
  const { row, column, text } = fetched;
  const { name, type } = shown.columns[column]!;
  const actions = (
    <>
      <IconButton
        size="small"
        icon={ListFilter}
        label="Keep the rows with this value"
        onPress={() => view.addFilter({ column, test: text === null ? 'is null' : '=', value: text ?? '' })}
      />
      <IconButton
        size="small"
        icon={Copy}
        label="Copy the value"
        isDisabled={!text}
        onPress={() => copyText(text!)}
      />
    </>
  );
  return (
    <SidePanel title="Cell" actions={actions} onClose={close}>
      <p className={styles.about}>
        <strong>{name}</strong>{' '}
        {[typeName(type), `row ${formatCount(row + 1)}`, ...(text === null ? [] : [sizeOf(text)])].join(
          ' · ',
        )}
      </p>
      <pre className={styles.value}>
        <CellValue text={text} type={type} />
      </pre>
      {text === null && (
        <NullOrigin key={`${shown.id} ${row} ${column}`} result={shown.id} row={row} column={column} />
      )}
    </SidePanel>
  );
}
