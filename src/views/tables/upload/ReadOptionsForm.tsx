import type { ReactNode } from 'react';
import type { Inspection, ReadOptions } from '../../../connection/imports.ts';
import { ENCODINGS } from '../../../importer/encodings.ts';
import { Checkbox } from '../../../ui/Checkbox.tsx';
import { ComboBox } from '../../../ui/ComboBox.tsx';
import { type Option, Select } from '../../../ui/Select.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { delimiterOf, spellDelimiter, USUAL_DELIMITERS } from '../forms/delimiters.ts';
import styles from './upload.module.css';

const TEXT_FORMATS = ['CSV', 'JSON', 'XML'] as const;
const NONE = 'none';

function optionsOf<Value extends string>(values: readonly Value[]): Option<Value>[] {
  return [...new Set(values)].map((value) => ({ value, label: value }));
}

interface ReadOptionsFormProps {
  readonly inspection?: Inspection;
  /** Those that the user has set. */
  readonly options: ReadOptions;
  readonly onChange: (change: ReadOptions) => void;
}

/** The options that apply to the file's format, with what was worked out filled in. */
export function ReadOptionsForm({ inspection, options, onChange }: ReadOptionsFormProps): ReactNode {
  const inForce = { ...inspection?.options, ...options };
  const {
    format = 'CSV',
    encoding = 'UTF-8',
    delimiter = '',
    quote = '"',
    escape = quote,
    part,
    skipRows = 0,
  } = inForce;
  const isText = TEXT_FORMATS.some((known) => known === format);
  const isGrid = format === 'CSV' || format === 'xlsx';
  const parts = inspection?.parts ?? [];
  return (
    <>
      {isText && (
        <div className={styles.pair}>
          <Select
            label="File Type"
            options={optionsOf(TEXT_FORMATS)}
            value={format}
            onChange={(value) => onChange({ format: value })}
          />
          <Select
            label="Encoding"
            options={optionsOf([...ENCODINGS, encoding])}
            value={encoding}
            onChange={(value) => onChange({ encoding: value })}
          />
        </div>
      )}
      {part !== undefined && parts.length > 1 && (
        <Select
          label={format === 'xlsx' ? 'Sheet' : 'Records'}
          options={optionsOf([...parts, part])}
          value={part}
          onChange={(value) => onChange({ part: value })}
        />
      )}
      {isGrid && (
        <div className={styles.pair}>
          {format === 'CSV' && (
            <>
              <ComboBox
                label="Field Delimiter"
                suggestions={USUAL_DELIMITERS}
                value={spellDelimiter(delimiter)}
                onChange={(value) => onChange({ delimiter: delimiterOf(value) })}
              />
              <Select
                label="Quote Character"
                options={optionsOf(['"', "'", NONE])}
                value={quote || NONE}
                onChange={(value) => onChange({ quote: value === NONE ? '' : value })}
              />
              <Select
                label="Escape Character"
                options={optionsOf([quote || '"', '\\', escape || '"'])}
                value={escape || '"'}
                isDisabled={quote === ''}
                onChange={(value) => onChange({ escape: value })}
              />
            </>
          )}
          <TextField
            label="Rows to Skip"
            inputMode="numeric"
            value={String(skipRows)}
            onChange={(value) => onChange({ skipRows: Number(value.replace(/\D/g, '').slice(0, 9)) })}
          />
        </div>
      )}
      {(isGrid || isText) && (
        <div className={styles.switches}>
          {isGrid && (
            <Checkbox isSelected={inForce.header ?? false} onChange={(header) => onChange({ header })}>
              Is first row header?
            </Checkbox>
          )}
          <Checkbox isSelected={inForce.trim ?? false} onChange={(trim) => onChange({ trim })}>
            Trim spaces around text
          </Checkbox>
          <Checkbox
            isSelected={inForce.missingAsNull ?? false}
            onChange={(missingAsNull) => onChange({ missingAsNull })}
          >
            Read NA, n/a and – as NULL
          </Checkbox>
        </div>
      )}
    </>
  );
}
