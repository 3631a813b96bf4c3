import { ChevronLeft, ChevronRight } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { ColumnEdits, ImportColumn, Inspection } from '../../../connection/imports.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { ComboBox } from '../../../ui/ComboBox.tsx';
import { countOf } from '../../../ui/format.ts';
import { GridCellText } from '../../../ui/grid/GridCellText.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { Bar, ToolbarSpacer } from '../../../ui/Toolbar.tsx';
import { USUAL_TYPES } from '../forms/table-form.ts';
import shared from '../tables.module.css';
import styles from './upload.module.css';

/** Each column has two controls, so a wide file is shown a part at a time. */
const PAGE_COLUMNS = 24;
const NUMERIC_TYPE = /^(\w*int|decimal|double|float)\b/;

const Rows = memo(function Rows({ inspection, start }: { inspection: Inspection; start: number }): ReactNode {
  return (
    <tbody>
      {inspection.firstRows.map((cells, row) => (
        <tr key={row}>
          {cells.slice(start, start + PAGE_COLUMNS).map((cell, at) => (
            <td key={at} data-numeric={NUMERIC_TYPE.test(inspection.columns[start + at]!.type) || undefined}>
              <GridCellText cell={cell} />
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  );
});

interface PreviewProps {
  readonly inspection: Inspection;
  readonly edits: ColumnEdits;
  readonly onEdit: (edits: ColumnEdits) => void;
}

/** The first rows as the table will hold them, under names and types that can be changed. */
export function Preview({ inspection, edits, onEdit }: PreviewProps): ReactNode {
  const { columns, rowCount, firstRows } = inspection;
  const [wantedStart, setStart] = useState(0);
  const start = wantedStart < columns.length ? wantedStart : 0;
  const shown = columns.slice(start, start + PAGE_COLUMNS);
  const edit = (position: number, change: Partial<ImportColumn>): void =>
    onEdit(columns.map((_, at) => (at === position ? { ...edits[at], ...change } : edits[at])));
  return (
    <>
      <Bar className={shared.titleBar}>
        <h3>Preview</h3>
        <span className={shared.remark}>
          {countOf(rowCount, 'row')}, {countOf(columns.length, 'column')}
          {rowCount > firstRows.length &&
            `. Types are chosen from all rows; these are the first ${firstRows.length}.`}
        </span>
        <ToolbarSpacer />
        {columns.length > PAGE_COLUMNS && (
          <>
            <span className={shared.remark}>
              Columns {start + 1} to {start + shown.length}
            </span>
            <IconButton
              icon={ChevronLeft}
              label="Earlier columns"
              isDisabled={start === 0}
              onPress={() => setStart(start - PAGE_COLUMNS)}
            />
            <IconButton
              icon={ChevronRight}
              label="Later columns"
              isDisabled={start + PAGE_COLUMNS >= columns.length}
              onPress={() => setStart(start + PAGE_COLUMNS)}
            />
          </>
        )}
      </Bar>
      <div className={styles.preview}>
        <table aria-label="Preview">
          <thead>
            <tr>
              {shown.map((column, offset) => {
                const at = start + offset;
                return (
                  <th key={at} aria-label={column.name}>
                    <TextField
                      aria-label={`Name of column ${at + 1}`}
                      isCode
                      value={edits[at]?.name ?? column.name}
                      onChange={(name) => edit(at, { name })}
                    />
                    <ComboBox
                      aria-label={`Type of column ${at + 1}`}
                      suggestions={USUAL_TYPES}
                      value={edits[at]?.type ?? column.type}
                      onChange={(type) => edit(at, { type })}
                    />
                  </th>
                );
              })}
            </tr>
          </thead>
          <Rows inspection={inspection} start={start} />
        </table>
      </div>
    </>
  );
}
