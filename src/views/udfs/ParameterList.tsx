import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../../ui/Button.tsx';
import { TextField } from '../../ui/TextField.tsx';
import type { Parameter } from './draft.ts';
import styles from './udfs.module.css';

interface Props {
  readonly parameters: readonly Parameter[];
  readonly onChange: (parameters: readonly Parameter[]) => void;
}

export function ParameterList({ parameters, onChange }: Props): ReactNode {
  const added = { name: `arg${parameters.length + 1}`, type: 'string' };
  return (
    <fieldset className={styles.group}>
      <legend>Parameters</legend>
      {parameters.map((parameter, i) => {
        const change = (changed: Partial<Parameter>): void =>
          onChange(parameters.with(i, { ...parameter, ...changed }));
        return (
          <div key={i} className={styles.row}>
            <TextField
              isCode
              aria-label={`Name of parameter ${i + 1}`}
              placeholder="name"
              value={parameter.name}
              onChange={(name) => change({ name })}
            />
            <TextField
              isCode
              aria-label={`Type of parameter ${i + 1}`}
              placeholder="type, such as int"
              value={parameter.type}
              onChange={(type) => change({ type })}
            />
            <IconButton
              icon={X}
              label={`Remove parameter ${i + 1}`}
              onPress={() => onChange(parameters.toSpliced(i, 1))}
            />
          </div>
        );
      })}
      <Button size="small" variant="quiet" icon={Plus} onPress={() => onChange([...parameters, added])}>
        Add parameter
      </Button>
    </fieldset>
  );
}
