import { type ReactNode, useState } from 'react';
import type { FilterTest } from '../../../connection/results.ts';
import { isNumeric, typeName } from '../../../engine/values.ts';
import { FormDialog } from '../../../ui/Dialog.tsx';
import { type Option, Select } from '../../../ui/Select.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import type { ResultView } from './result-view.ts';

const TESTS: readonly Option<FilterTest>[] = [
  { value: 'contains', label: 'contains, in any letter case' },
  { value: '=', label: 'equals' },
  { value: '<>', label: 'does not equal' },
  { value: '>', label: 'is greater than' },
  { value: '>=', label: 'is at least' },
  { value: '<', label: 'is less than' },
  { value: '<=', label: 'is at most' },
  { value: 'is null', label: 'is NULL' },
  { value: 'is not null', label: 'is not NULL' },
];

interface Props {
  readonly view: ResultView;
  readonly column: number;
  readonly onClose: () => void;
}

export default function FilterDialog({ view, column, onClose }: Props): ReactNode {
  const { columns, firstRows } = view.result;
  const { name, type } = columns[column]!;
  const [test, setTest] = useState<FilterTest>(isNumeric(type) ? '=' : 'contains');
  const [value, setValue] = useState('');
  const example = firstRows.map((row) => row[column]).find(Boolean);
  const apply = (): Promise<void> =>
    view.tryArranging({ filters: [...view.state.getState().arrangement.filters, { column, test, value }] });
  return (
    <FormDialog title={`Filter ${name}`} submitLabel="Filter" onSubmit={apply} onClose={onClose}>
      <Select label="Keep the rows where it" options={TESTS} value={test} onChange={setTest} />
      {!test.endsWith('null') && (
        <TextField
          label="Value"
          description={example ? `${typeName(type)}, such as ${example.slice(0, 40)}` : typeName(type)}
          isCode
          autoFocus
          value={value}
          onChange={setValue}
        />
      )}
    </FormDialog>
  );
}
