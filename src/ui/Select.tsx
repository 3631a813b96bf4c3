import clsx from 'clsx';
import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Select as AriaSelect,
  Button,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  SelectValue,
} from 'react-aria-components';
import styles from './field.module.css';
import overlay from './overlay.module.css';

export interface Option<Value extends string> {
  readonly value: Value;
  readonly label: string;
}

interface SelectProps<Value extends string> {
  /** Without one, give an `aria-label`. */
  readonly label?: string;
  readonly 'aria-label'?: string;
  readonly icon?: LucideIcon;
  readonly options: readonly Option<Value>[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  readonly isDisabled?: boolean;
  readonly className?: string;
}

export function Select<Value extends string>({
  label,
  icon: Icon,
  options,
  onChange,
  className,
  ...props
}: SelectProps<Value>): ReactNode {
  return (
    <AriaSelect
      {...props}
      onChange={(key) => onChange(key as Value)}
      className={clsx(styles.field, className)}
    >
      {label && <Label className={styles.label}>{label}</Label>}
      <Button className={styles.control}>
        {Icon && <Icon />}
        <SelectValue className={styles.bare} />
        <ChevronDown />
      </Button>
      <Popover className={overlay.popover} offset={4}>
        <ListBox className={overlay.list}>
          {options.map((option) => (
            <ListBoxItem
              key={option.value}
              id={option.value}
              textValue={option.label}
              className={overlay.item}
            >
              {({ isSelected }) => (
                <>
                  <span className={overlay.itemLabel}>{option.label}</span>
                  {isSelected && <Check />}
                </>
              )}
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </AriaSelect>
  );
}
