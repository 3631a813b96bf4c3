import { Metastore } from '../../../engine/catalog.ts';
import {
  everyEntry,
  type FileStatus,
  isWithin,
  type OpenFile,
  StoredVolume,
} from '../../../engine/file-system.ts';
import { SCRATCH_ROOT } from '../../../engine/running.ts';
import { CHECKPOINTS, Snapshot, Transaction } from '../../../engine/store.ts';
import { type Entry, memberName, type SavedCheckpoint, type State } from './manifest.ts';
import { stringifyTagged } from './tagged-json.ts';

/** A file or directory to put in the zip. */
export interface Member {
  readonly name: string;
  readonly size: number;
  readonly modified: number;
  /** A directory has none. */
  readonly open?: () => OpenFile;
}

/**
 * The files and tables as they are now, and at each checkpoint. A checkpoint lists only the entries in which it
 * differs from now, and brings only the contents that the zip does not have yet.
 */
export function statesOf(view: Transaction): {
  state: State;
  checkpoints: SavedCheckpoint[];
  members: Member[];
} {
  const members: Member[] = [];
  const namesByContent = new Map<string, string>();
  function addMember(
    name: string,
    { path, kind, size, modified, contentId }: FileStatus,
    from: Transaction,
  ): void {
    const open = kind === 'file' ? () => new StoredVolume(from, () => 0).open(path) : undefined;
    members.push({ name, size, modified, open });
    if (open) namesByContent.set(contentId, name);
  }

  const present = lastingEntries(view);
  for (const status of present) addMember(memberName(status.path), status, view);
  const presentByPath = new Map(present.map((status) => [status.path, status]));
  const checkpoints = view.values(CHECKPOINTS).map(({ name, time, records }, at): SavedCheckpoint => {
    const then = new Transaction(
      view.store,
      records.reduce((snapshot, record) => snapshot.with(record), new Snapshot()),
    );
    const statuses = lastingEntries(then);
    const paths = new Set(statuses.map(({ path }) => path));
    const changed = statuses
      .filter((status) => stringifyTagged(status) !== stringifyTagged(presentByPath.get(status.path)))
      .map((status) => {
        if (status.kind === 'directory') return entryOf(status);
        if (!namesByContent.has(status.contentId))
          addMember(`checkpoints/${at + 1}/${memberName(status.path)}`, status, then);
        return { ...entryOf(status), member: namesByContent.get(status.contentId) };
      });
    const absent = [...presentByPath.keys()].filter((path) => !paths.has(path));
    return { name, time, changed, absent, ...definitionsIn(then) };
  });
  return { state: { entries: present.map(entryOf), ...definitionsIn(view) }, checkpoints, members };
}

/** The whole of a checkpoint, from the present state and the differences. */
export function stateAt(
  { changed, absent, databases, tables, dropped }: SavedCheckpoint,
  present: State,
): State {
  const replaced = new Set([...absent, ...changed.map(({ path }) => path)]);
  const entries = [...present.entries.filter(({ path }) => !replaced.has(path)), ...changed];
  // A directory must come before what it holds, and its path is the shorter.
  return {
    entries: entries.sort((first, second) => first.path.length - second.path.length),
    databases,
    tables,
    dropped,
  };
}

function lastingEntries(view: Transaction): FileStatus[] {
  return everyEntry(view).filter(({ path }) => !isWithin(path, SCRATCH_ROOT));
}

function entryOf({ name: _name, contentId: _contentId, ...entry }: FileStatus): Entry {
  return entry as Entry;
}

function definitionsIn(view: Transaction): Omit<State, 'entries'> {
  const metastore = new Metastore(view);
  return {
    databases: metastore.databaseNames().map((name) => metastore.findDatabase(name)!),
    tables: metastore.allTables().map((table) => ({ table, partitions: metastore.partitions(table) })),
    dropped: metastore.allDropped().map((dropped) => ({ ...dropped, partitions: [...dropped.partitions] })),
  };
}
