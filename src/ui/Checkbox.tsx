import { Check, Minus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Checkbox as AriaCheckbox, type CheckboxProps } from 'react-aria-components';
import styles from './field.module.css';

interface Props extends Omit<CheckboxProps, 'className' | 'children'> {
  readonly children?: ReactNode;
}

export function Checkbox({ children, ...props }: Props): ReactNode {
  return (
    <AriaCheckbox {...props} className={styles.checkbox}>
      {({ isSelected, isIndeterminate }) => (
        <>
          <span className={styles.box}>{isIndeterminate ? <Minus /> : isSelected && <Check />}</span>
          {children}
        </>
      )}
    </AriaCheckbox>
  );
}
