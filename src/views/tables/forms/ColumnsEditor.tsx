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
  /** Only a new table can be given partition columns. */
  readonly isNew?: boolean;
}

export function ColumnsEditor({ columns, onChange, isNew }: ColumnsEditorProps): ReactNode {
  return (
    <RowsEditor
      noun="column"
      headings={isNew ? [...HEADINGS, 'Partition'] : HEADINGS}
      rows={columns}
      blank={BLANK_COLUMN}
      onChange={onChange}
      isRemovable={columns.length > 1}
      isOrdered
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
