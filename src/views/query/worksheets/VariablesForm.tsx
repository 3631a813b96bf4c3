import { Fragment, type ReactNode, useMemo } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { TextField } from '../../../ui/TextField.tsx';
import { freeVariables } from './variables.ts';
import styles from './worksheets.module.css';
import type { Worksheet } from './worksheets.ts';

interface Props {
  readonly worksheet: Pick<Worksheet, 'text' | 'variables'>;
  readonly all: readonly Pick<Worksheet, 'title' | 'variables'>[];
  readonly onChange: (variables: Worksheet['variables']) => void;
}

/** A handout may set a variable in one worksheet and use it in the next, so another's value is offered, never taken. */
export function VariablesForm({ worksheet, all, onChange }: Props): ReactNode {
  const names = useMemo(() => freeVariables(worksheet.text), [worksheet.text]);
  if (names.length === 0) return null;
  const values = new Map(worksheet.variables);
  const give = (name: string, value: string): void => onChange([...new Map(values).set(name, value)]);

  function offerFor(name: string): ReactNode {
    const valueIn = ({ variables }: Pick<Worksheet, 'variables'>): string | undefined =>
      new Map(variables).get(name);
    const other = all.findLast(valueIn);
    if (!other || values.has(name)) return null;
    return (
      <Button size="small" variant="quiet" onPress={() => give(name, valueIn(other)!)}>
        Use the value from {other.title}
      </Button>
    );
  }

  return (
    <div role="group" aria-label="Variables" className={styles.variables}>
      <span className={styles.caption}>Variables</span>
      {names.map((name) => (
        <Fragment key={name}>
          <TextField
            label={name}
            isCode
            placeholder={values.has(name) ? 'empty text' : 'no value'}
            className={styles.variable}
            value={values.get(name) ?? ''}
            onChange={(value) => give(name, value)}
          />
          {offerFor(name)}
        </Fragment>
      ))}
    </div>
  );
}
