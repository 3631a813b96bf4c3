import {
  Eye,
  File,
  Folder,
  type LucideIcon,
  NotebookText,
  Settings,
  SquareCode,
  SquareFunction,
  Table2,
  Variable,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { SharedDocument, SharedItem } from '../../connection/sharing.ts';
import { Checkbox } from '../../ui/Checkbox.tsx';
import { formatBytes } from '../../ui/format.ts';
import styles from './sharing.module.css';

const ICONS: Record<SharedItem['kind'] | SharedDocument['kind'], LucideIcon> = {
  worksheet: SquareCode,
  notebook: NotebookText,
  table: Table2,
  view: Eye,
  file: File,
  folder: Folder,
  function: SquareFunction,
  setting: Settings,
  variable: Variable,
};

function remarkOn({ kind, status, bytes, isSample }: SharedItem): string {
  if (status === 'secret') return 'a password: never shared';
  if (status === 'missing') return 'not found here';
  if (status === 'made') return 'made by the script';
  if (isSample) return 'built-in sample';
  return bytes === undefined ? kind : `${kind}, ${formatBytes(bytes)}`;
}

interface RowProps {
  readonly kind: keyof typeof ICONS;
  readonly name: string;
  readonly remark: string;
  readonly isSelected: boolean;
  /** Without it, there is no choice. */
  readonly onChange?: (isSelected: boolean) => void;
}

function Row({ kind, name, remark, isSelected, onChange }: RowProps): ReactNode {
  const Icon = ICONS[kind];
  return (
    <li>
      <Checkbox isSelected={isSelected} isDisabled={!onChange} onChange={onChange}>
        <Icon className={styles.kind} />
        <code title={name}>{name}</code>
        <span className={styles.remark}>{remark}</span>
      </Checkbox>
    </li>
  );
}

interface Props {
  readonly document: SharedDocument;
  readonly items: readonly SharedItem[];
  readonly choices: ReadonlyMap<string, boolean>;
  readonly onChoose: (id: string, isIncluded: boolean) => void;
}

export function ContentList({ document, items, choices, onChoose }: Props): ReactNode {
  return (
    <ul aria-label="Contents" className={styles.contents}>
      <Row kind={document.kind} name={document.title} remark={`text, in ${document.database}`} isSelected />
      {items.map((item) => (
        <Row
          key={item.id}
          kind={item.kind}
          name={item.value === undefined ? item.name : `${item.name}=${item.value}`}
          remark={remarkOn(item)}
          isSelected={choices.get(item.id) ?? item.status === 'needed'}
          onChange={
            item.status === 'needed' || item.status === 'made'
              ? (isIncluded) => onChoose(item.id, isIncluded)
              : undefined
          }
        />
      ))}
    </ul>
  );
}
