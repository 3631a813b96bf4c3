import { ArrowDown, ArrowUp, Code, Ellipsis, ListVideo, Repeat, Trash2, Type } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Cell } from '../../../notebook/notebook.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../../ui/Menu.tsx';
import { performOnce } from '../../../ui/OneShotButton.tsx';
import type { NotebookController } from './notebook-controller.ts';
import styles from './notebooks.module.css';

interface Props extends Pick<Cell, 'kind'> {
  readonly controller: NotebookController;
  readonly cellId: string;
  readonly position: number;
}

/** All that `cell-keys.ts` does by key, for a pointer or a finger. */
export const CellTools = memo(function CellTools({ controller, cellId, kind, position }: Props): ReactNode {
  return (
    <div className={styles.tools}>
      <IconButton
        size="small"
        icon={ListVideo}
        label="Run from here"
        shortcut="R"
        onPress={() => performOnce('Run All', () => controller.runFrom(position))}
      />
      <IconButton
        size="small"
        icon={ArrowUp}
        label="Move up"
        shortcut="Alt+↑"
        onPress={() => controller.move(cellId, -1)}
      />
      <IconButton
        size="small"
        icon={ArrowDown}
        label="Move down"
        shortcut="Alt+↓"
        onPress={() => controller.move(cellId, 1)}
      />
      <IconButton
        size="small"
        icon={Trash2}
        label="Delete cell"
        shortcut="Delete"
        onPress={() => performOnce('Delete cell', () => controller.delete(cellId))}
      />
      <Menu trigger={<IconButton size="small" icon={Ellipsis} label="Cell actions" />}>
        <MenuItem icon={Code} shortcut="A" onAction={() => controller.add('query', position)}>
          Add a query above
        </MenuItem>
        <MenuItem icon={Code} shortcut="B" onAction={() => controller.add('query', position + 1)}>
          Add a query below
        </MenuItem>
        <MenuItem icon={Type} onAction={() => controller.add('text', position)}>
          Add text above
        </MenuItem>
        <MenuItem icon={Type} shortcut="T" onAction={() => controller.add('text', position + 1)}>
          Add text below
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Repeat} shortcut="M" onAction={() => controller.switchKind(cellId)}>
          {kind === 'text' ? 'Turn into a query' : 'Turn into text'}
        </MenuItem>
      </Menu>
    </div>
  );
});
