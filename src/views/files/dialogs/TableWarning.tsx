import { type ReactNode, useCallback } from 'react';
import type { LocalConnection } from '../../../connection/connection.ts';
import { Callout } from '../../../ui/Callout.tsx';
import { formatCount } from '../../../ui/format.ts';
import { useLive } from '../../workbench/use-live.ts';
import type { SelectionDialogProps } from './EntryList.tsx';

const NAMED = 3;

const LOST = 'These rows will be missing from queries.';
const NOT_FOLLOWED = 'A table does not follow its folder, so these rows will be missing from queries.';

const EFFECTS = {
  delete: { folder: LOST, file: LOST },
  move: { folder: NOT_FOLLOWED, file: LOST },
  rename: { folder: NOT_FOLLOWED, file: 'Queries pass over a name that starts with _ or a dot.' },
};

interface TableWarningProps extends Pick<SelectionDialogProps, 'entries'> {
  readonly action: keyof typeof EFFECTS;
}

/** Says so if tables read what the dialog is about to take away. */
export function TableWarning({ entries, action }: TableWarningProps): ReactNode {
  const read = useCallback(
    ({ files }: LocalConnection) => files.tablesReading(entries.map(({ path }) => path)),
    [entries],
  );
  const { value: readers = [] } = useLive(read, 'catalog');
  if (readers.length === 0) return null;
  const names = readers.slice(0, NAMED).map(({ table }) => table);
  if (readers.length > NAMED) names.push(`${formatCount(readers.length - NAMED)} more`);
  const who =
    readers.length === 1
      ? `The table ${names[0]} reads`
      : `The tables ${new Intl.ListFormat('en-GB').format(names)} read`;
  const what =
    entries.length > 1 ? 'from these' : entries[0]!.kind === 'file' ? 'this file' : 'from this folder';
  const effect = EFFECTS[action][readers.some(({ reads }) => reads === 'folder') ? 'folder' : 'file'];
  return <Callout tone="note">{`${who} ${what}. ${effect}`}</Callout>;
}
