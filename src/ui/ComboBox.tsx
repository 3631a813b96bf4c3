import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  ComboBox as AriaComboBox,
  Button,
  Group,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
} from 'react-aria-components';
import styles from './field.module.css';
import overlay from './overlay.module.css';

interface ComboBoxProps {
  /** Without one, give an `aria-label`. */
  readonly label?: string;
  readonly 'aria-label'?: string;
  readonly suggestions: readonly string[];
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly className?: string;
}

/** A text field with a list of usual values. */
export function ComboBox({
  label,
  suggestions,
  value,
  onChange,
  className,
  ...props
}: ComboBoxProps): ReactNode {
  return (
    <AriaComboBox
      {...props}
      allowsCustomValue
      menuTrigger="manual"
      items={suggestions.map((id) => ({ id }))}
      inputValue={value}
      onInputChange={onChange}
      value={suggestions.includes(value) ? value : null}
      onChange={(key) => key !== null && onChange(String(key))}
      className={clsx(styles.field, className)}
    >
      {label && <Label className={styles.label}>{label}</Label>}
      <Group className={styles.control}>
        <Input className={styles.bare} spellCheck={false} />
        <Button className={styles.clear}>
          <ChevronDown />
        </Button>
      </Group>
      <Popover className={overlay.popover} offset={4}>
        <ListBox className={overlay.list}>
          {({ id }: { id: string }) => <ListBoxItem className={overlay.item}>{id}</ListBoxItem>}
        </ListBox>
      </Popover>
    </AriaComboBox>
  );
}
