import { ChevronRight, Eye, FolderTree, Rows3, Table2, TextCursorInput } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  Button,
  type Key,
  ListLayout,
  Tree,
  TreeItem,
  TreeItemContent,
  Virtualizer,
} from 'react-aria-components';
import type { TableSummary } from '../../../connection/catalog.ts';
import { nameReference } from '../../../connection/definitions.ts';
import { type Field, typeName } from '../../../engine/values.ts';
import { IconButton } from '../../../ui/Button.tsx';
import styles from './tables.module.css';

interface Actions {
  readonly onPreview: (table: string) => void;
  readonly onInsert: (name: string) => void;
}

const LAYOUT = { rowHeight: 26 };

export default function TableTree({
  tables,
  ...actions
}: Actions & { readonly tables: readonly TableSummary[] }): ReactNode {
  const [expanded, setExpanded] = useState<Set<Key>>(new Set());
  return (
    <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
      <Tree
        aria-label="Tables"
        className={styles.tree}
        expandedKeys={expanded}
        onExpandedChange={setExpanded}
      >
        {tables.map((table) => (
          <TableItem key={table.name} table={table} isExpanded={expanded.has(table.name)} {...actions} />
        ))}
      </Tree>
    </Virtualizer>
  );
}

function TableItem(
  props: Actions & { readonly table: TableSummary; readonly isExpanded: boolean },
): ReactNode {
  const { table, isExpanded, onPreview, onInsert } = props;
  const { name, kind, columns, partitionColumns } = table;
  const columnItem = (column: Field): ReactNode => (
    <TreeItem
      key={column.name}
      id={`${name}.${column.name}`}
      textValue={column.name}
      className={styles.column}
      onAction={() => onInsert(nameReference(column.name))}
    >
      <TreeItemContent>
        <span className={styles.name}>{column.name}</span>
        {partitionColumns.includes(column) && (
          <FolderTree role="img" aria-hidden={false} aria-label="Partition column" />
        )}
        <span className={styles.type} title={typeName(column.type)}>
          {typeName(column.type)}
        </span>
      </TreeItemContent>
    </TreeItem>
  );
  return (
    <TreeItem id={name} textValue={name} hasChildItems className={styles.table}>
      <TreeItemContent>
        <Button slot="chevron" className={styles.chevron}>
          <ChevronRight />
        </Button>
        {kind.endsWith('view') ? <Eye /> : <Table2 />}
        <span className={styles.name} title={name}>
          {name}
        </span>
        <span className={styles.actions}>
          <IconButton
            size="small"
            icon={TextCursorInput}
            label="Insert the name"
            onPress={() => onInsert(nameReference(name))}
          />
          <IconButton size="small" icon={Rows3} label="Show the first rows" onPress={() => onPreview(name)} />
        </span>
      </TreeItemContent>
      {isExpanded && [...columns, ...partitionColumns].map(columnItem)}
    </TreeItem>
  );
}
