import type { ReactNode } from 'react';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { ComboBox } from '../../../ui/ComboBox.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { RowsEditor } from './RowsEditor.tsx';
import { BLANK_COLUMN, type ColumnForm, USUAL_TYPES } from './table-form.ts';

const TYPES = [...USUAL_TYPES, 'binary', 'array<string>', 'map<string,string>', 'struct<a:int,b:string>'];
const HEADINGS = ['Column Name', 'Column Type', 'Comment'];

interface ColumnsEditorProps {
  readonly columns: readonly ColumnForm[];
  readonly onChange: (columns: readonly ColumnForm[]) => void;
  /** How many columns the table has now; absent for a new table. */
  readonly storedCount?: number;
}

export function ColumnsEditor({ columns, onChange, storedCount }: ColumnsEditorProps): ReactNode {
  const isNew = storedCount === undefined;
  // Files are read by position: without a column in the middle, the later ones would get their neighbours' values.
  const isRemovable = (at: number): boolean =>
    columns.length > 1 && (isNew || at >= storedCount || at === columns.length - 1);
  return (
    <RowsEditor
      noun="column"
      headings={isNew ? [...HEADINGS, 'Partition'] : HEADINGS}
      rows={columns}
      blank={BLANK_COLUMN}
      onChange={onChange}
      isRemovable={isRemovable}
    >
      {(column, update, number) => (
        <>
          <TextField
            aria-label={`Name of column ${number}`}
            isCode
            autoFocus={number > 1 && column === BLANK_COLUMN}
            value={column.name}
            onChange={(name) => update({ name })}
          />
          <ComboBox
            aria-label={`Type of column ${number}`}
            suggestions={TYPES}
            value={column.type}
            onChange={(type) => update({ type })}
          />
          <TextField
            aria-label={`Comment on column ${number}`}
            value={column.comment}
            onChange={(comment) => update({ comment })}
          />
          {isNew && (
            <Checkbox
              aria-label={`Partition by column ${number}`}
              isSelected={column.isPartition}
              onChange={(isPartition) => update({ isPartition })}
            />
          )}
        </>
      )}
    </RowsEditor>
  );
}
