import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/Button.tsx';
import { EmptyState } from '../../../ui/EmptyState.tsx';
import { SegmentedControl } from '../../../ui/SegmentedControl.tsx';
import { ask } from '../dialogs/requests.ts';
import { useTrashLayout } from './layout.ts';

const LAYOUTS = [
  { value: 'deletions', label: 'Deletions' },
  { value: 'folders', label: 'Folders' },
] as const;

interface TrashControlsProps {
  readonly directory: string;
  readonly isEmpty: boolean;
}

export function TrashControls({ directory, isEmpty }: TrashControlsProps): ReactNode {
  return (
    <>
      <SegmentedControl
        label="Show the trash as"
        options={LAYOUTS}
        value={useTrashLayout()}
        onChange={(layout) => useTrashLayout.setState(layout, true)}
      />
      <Button icon={Trash2} isDisabled={isEmpty} onPress={() => ask({ kind: 'empty-trash', directory })}>
        Empty Trash
      </Button>
    </>
  );
}

export function EmptyTrash(): ReactNode {
  return (
    <EmptyState icon={Trash2} title="The trash is empty">
      Deleted files and dropped tables wait here until you restore them or empty the trash.
    </EmptyState>
  );
}
