import { Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { SearchField as AriaSearchField, Button, Input, type SearchFieldProps } from 'react-aria-components';
import styles from './field.module.css';

interface Props extends Pick<SearchFieldProps, 'value' | 'onChange' | 'onSubmit' | 'autoFocus'> {
  /** The accessible name and, unless another is given, the placeholder. */
  readonly label: string;
  readonly placeholder?: string;
  readonly width?: number;
}

export function SearchField({ label, placeholder = label, width, ...props }: Props): ReactNode {
  return (
    <AriaSearchField {...props} aria-label={label} className={styles.control} style={{ width }}>
      <Search />
      <Input className={styles.bare} placeholder={placeholder} spellCheck={false} />
      <Button className={styles.clear}>
        <X />
      </Button>
    </AriaSearchField>
  );
}
