import clsx from 'clsx';
import type { ReactNode } from 'react';
import {
  TextField as AriaTextField,
  type TextFieldProps as AriaTextFieldProps,
  FieldError,
  Input,
  Label,
  Text,
} from 'react-aria-components';
import styles from './field.module.css';

interface TextFieldProps extends Omit<AriaTextFieldProps, 'className' | 'children'> {
  /** Without one, give an `aria-label`. */
  readonly label?: string;
  readonly description?: string;
  readonly placeholder?: string;
  /** For paths, names and other text in which every character counts. */
  readonly isCode?: boolean;
  readonly className?: string;
}

export function TextField({
  label,
  description,
  placeholder,
  isCode,
  className,
  ...props
}: TextFieldProps): ReactNode {
  return (
    <AriaTextField autoComplete="off" spellCheck="false" {...props} className={clsx(styles.field, className)}>
      {label && <Label className={styles.label}>{label}</Label>}
      <Input className={styles.control} placeholder={placeholder} data-code={isCode || undefined} />
      {description && (
        <Text slot="description" className={styles.description}>
          {description}
        </Text>
      )}
      <FieldError className={styles.error} />
    </AriaTextField>
  );
}
