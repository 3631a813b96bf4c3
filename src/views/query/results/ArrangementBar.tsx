import { ArrowDown, ArrowUp, ListFilter, type LucideIcon, Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../../ui/Button.tsx';
import { AS_RETURNED, type ResultView } from './result-view.ts';
import styles from './results.module.css';
import { WorkProgress } from './WorkProgress.tsx';

interface Chip {
  readonly icon: LucideIcon;
  readonly text: string;
  readonly remove: () => void;
}

/** What the rows in sight are searched, filtered and sorted by. */
export function ArrangementBar({ view }: { readonly view: ResultView }): ReactNode {
  const { search, filters, sort } = useStore(view.state, (state) => state.arrangement);
  const progress = useStore(view.state, (state) => state.progress);
  const { columns } = view.result;
  const chips: Chip[] = [
    ...(search === ''
      ? []
      : [{ icon: Search, text: `“${search}”`, remove: () => view.arrange({ search: '' }) }]),
    ...filters.map(({ column, test, value }, at) => ({
      icon: ListFilter,
      text: `${columns[column]!.name} ${test}${test.endsWith('null') ? '' : ` ${value || '“”'}`}`,
      remove: () => view.arrange({ filters: filters.toSpliced(at, 1) }),
    })),
    ...sort.map(({ column, descending }, at) => ({
      icon: descending ? ArrowDown : ArrowUp,
      text: columns[column]!.name,
      remove: () => view.arrange({ sort: sort.toSpliced(at, 1) }),
    })),
  ];
  if (chips.length === 0) return null;
  return (
    <div className={styles.arrangement} role="group" aria-label="Filters and sorting">
      {chips.map(({ icon, text, remove }, at) => (
        <Button
          key={at}
          size="small"
          icon={icon}
          className={styles.chip}
          aria-label={`Remove ${text}`}
          onPress={remove}
        >
          <span>{text}</span>
          <X />
        </Button>
      ))}
      <Button variant="quiet" size="small" onPress={() => view.arrange(AS_RETURNED)}>
        Clear
      </Button>
      {progress && <WorkProgress label="Arranging" progress={progress} onStop={() => view.stop()} />}
    </div>
  );
}
