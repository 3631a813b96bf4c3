import { BookOpen, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { callName, usageOf } from '../../../engine/catalog.ts';
import { Button } from '../../../ui/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../../ui/Menu.tsx';
import { navigate } from '../../workbench/navigation.ts';
import { useSession } from '../../workbench/session.ts';
import { useUserFunctions } from '../../workbench/user-functions.ts';
import { type PaneProps, insertCall } from '../pane-props.ts';

interface Props extends Pick<PaneProps, 'editor'> {
  readonly onShowReference: () => void;
}

export function InsertUdf({ editor, onShowReference }: Props): ReactNode {
  const { database } = useSession();
  const { value: functions = [] } = useUserFunctions();
  return (
    <Menu trigger={<Button>Insert UDF</Button>} placement="bottom start">
      {functions.map((found) => {
        const name = callName(found, database);
        return (
          <MenuItem key={`${found.database}.${found.name}`} onAction={() => insertCall(editor, name)}>
            {usageOf(name, found.definition)}
          </MenuItem>
        );
      })}
      {functions.length > 0 && <MenuSeparator />}
      <MenuItem icon={BookOpen} onAction={onShowReference}>
        Function reference
      </MenuItem>
      <MenuItem icon={Plus} onAction={() => navigate('udfs', '/new')}>
        New UDF
      </MenuItem>
    </Menu>
  );
}
