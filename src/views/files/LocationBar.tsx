import { House, TextCursorInput, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { homeDirectory, isLocal, localHomeDirectory, trashDirectory } from '../../engine/file-system.ts';
import { IconButton } from '../../ui/Button.tsx';
import { SegmentedControl } from '../../ui/SegmentedControl.tsx';
import { Bar, ToolbarSpacer } from '../../ui/Toolbar.tsx';
import { navigate } from '../workbench/navigation.ts';
import { useSession } from '../workbench/session.ts';
import { Breadcrumbs } from './Breadcrumbs.tsx';
import { ask } from './dialogs/requests.ts';
import { useTrashLayout } from './trash/layout.ts';

const DISKS = [
  { value: 'hdfs', label: 'HDFS' },
  { value: 'local', label: 'Local disk' },
] as const;

interface LocationBarProps {
  readonly path: string;
  /** Shown at the far end. */
  readonly children?: ReactNode;
}

export function LocationBar({ path, children }: LocationBarProps): ReactNode {
  const { user } = useSession();
  const disk = isLocal(path) ? 'local' : 'hdfs';
  const homes = { hdfs: homeDirectory(user), local: localHomeDirectory(user) };
  const open = (target: string): void => navigate('files', target);
  const openTrash = (): void => {
    useTrashLayout.setState('deletions', true);
    open(trashDirectory(user));
  };
  return (
    <Bar>
      <SegmentedControl
        label="Disk"
        options={DISKS}
        value={disk}
        onChange={(chosen) => open(homes[chosen])}
      />
      <IconButton icon={House} label="Home" onPress={() => open(homes[disk])} />
      <IconButton icon={Trash2} label="Trash" onPress={openTrash} />
      <Breadcrumbs path={path} onOpen={open} />
      <IconButton
        icon={TextCursorInput}
        label="Type or copy the path"
        onPress={() => ask({ kind: 'go', path })}
      />
      <ToolbarSpacer />
      {children}
    </Bar>
  );
}
