import { type ReactNode, useMemo } from 'react';
import { TextField } from '../../../ui/TextField.tsx';
import { freeVariables } from './variables.ts';
import styles from './worksheets.module.css';
import type { Worksheet } from './worksheets.ts';

interface Props {
  readonly worksheet: Worksheet;
  readonly onChange: (variables: Worksheet['variables']) => void;
}

export function VariablesForm({ worksheet, onChange }: Props): ReactNode {
  const names = useMemo(() => freeVariables(worksheet.text), [worksheet.text]);
  if (names.length === 0) return null;
  const values = new Map(worksheet.variables);
  return (
    <div role="group" aria-label="Variables" className={styles.variables}>
      <span className={styles.caption}>Variables</span>
      {names.map((name) => (
        <TextField
          key={name}
          label={name}
          isCode
          placeholder={values.has(name) ? 'empty text' : 'no value'}
          className={styles.variable}
          value={values.get(name) ?? ''}
          onChange={(value) => onChange([...new Map(values).set(name, value)])}
        />
      ))}
    </div>
  );
}
