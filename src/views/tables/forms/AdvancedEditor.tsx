import type { ReactNode } from 'react';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { ComboBox } from '../../../ui/ComboBox.tsx';
import { Select } from '../../../ui/Select.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { USUAL_DELIMITERS } from './delimiters.ts';
import styles from './forms.module.css';
import type { AdvancedForm } from './table-form.ts';

const FORMATS = ['TEXTFILE', 'ORC', 'PARQUET', 'AVRO', 'SEQUENCEFILE', 'RCFILE'].map((value) => ({
  value,
  label: value,
}));

const DELIMITERS = [
  ['fieldDelimiter', 'Fields Terminated By'],
  ['itemDelimiter', 'Collection Items Terminated By'],
  ['keyDelimiter', 'Map Keys Terminated By'],
] as const;

interface AdvancedEditorProps {
  readonly form: AdvancedForm;
  readonly onChange: (form: AdvancedForm) => void;
}

export function AdvancedEditor({ form, onChange }: AdvancedEditorProps): ReactNode {
  const update = (change: Partial<AdvancedForm>): void => onChange({ ...form, ...change });
  return (
    <div className={styles.advanced}>
      <Select
        label="File Format"
        options={FORMATS}
        value={form.format}
        isDisabled={form.isTransactional}
        onChange={(format) => update({ format })}
      />
      <TextField
        label="Location"
        isCode
        className={styles.double}
        placeholder="In the warehouse"
        value={form.location}
        onChange={(location) => update({ location })}
      />
      {form.format === 'TEXTFILE' &&
        DELIMITERS.map(([key, label]) => (
          <ComboBox
            key={key}
            label={label}
            suggestions={USUAL_DELIMITERS}
            value={form[key]}
            onChange={(value) => update({ [key]: value })}
          />
        ))}
      <TextField
        label="Clustered By"
        isCode
        className={styles.double}
        placeholder="Columns, with commas between them"
        value={form.clusteredBy}
        onChange={(clusteredBy) => update({ clusteredBy })}
      />
      <TextField
        label="Number of Buckets"
        inputMode="numeric"
        value={form.buckets}
        onChange={(buckets) => update({ buckets })}
      />
      <div className={styles.switches}>
        <Checkbox
          isSelected={form.isExternal}
          isDisabled={form.isTransactional}
          onChange={(isExternal) => update({ isExternal })}
        >
          External: dropping the table keeps its files
        </Checkbox>
        <Checkbox
          isSelected={form.isTransactional}
          isDisabled={form.isExternal}
          onChange={(isTransactional) => update({ isTransactional, format: 'ORC' })}
        >
          Transactional: allows UPDATE and DELETE
        </Checkbox>
        {form.format === 'TEXTFILE' && (
          <Checkbox isSelected={form.hasHeader} onChange={(hasHeader) => update({ hasHeader })}>
            Each file starts with a header row
          </Checkbox>
        )}
      </div>
    </div>
  );
}
