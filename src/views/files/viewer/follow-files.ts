import type { LocalConnection } from '../../../connection/connection.ts';
import type { Files } from '../../../connection/files.ts';
import { type FileStatus, isInTrash, isLocal } from '../../../engine/file-system.ts';
import { hrefTo, useNavigation } from '../../workbench/navigation.ts';
import { useLive } from '../../workbench/use-live.ts';
import { type Draft, isChanged, readDraft, setDraft, useDrafts } from './drafts.ts';

/** Keeps every draft true to its file, whatever moves or changes that: a dialog, a query, a command or a tab. */
export function useDraftsFollowFiles(): void {
  useLive(followFiles, 'files');
}

async function followFiles({ files }: LocalConnection): Promise<void> {
  for (const [path, draft] of useDrafts.getState()) await follow(files, path, draft);
}

async function follow(files: Files, path: string, before: Draft): Promise<void> {
  const { file } = before;
  const present = await files.stat(path);
  const isThere = present?.contentId === file.contentId;
  const moved = isThere ? undefined : whereMoved(before, await files.withContent(file.contentId), !present);
  const fresh = isThere || moved ? undefined : await readDraft(files, path).catch(() => undefined);
  // The user may have typed, saved or closed meanwhile.
  const draft = useDrafts.getState().get(path);
  if (draft?.file !== file) return;
  if (moved && !holdsEdits(moved.path)) move(draft, path, moved);
  else if (!isThere && !isChanged(draft)) setDraft(path, fresh);
  else if (isThere === Boolean(draft.isOutdated)) setDraft(path, { ...draft, isOutdated: !isThere });
}

/** Finds where a draft's file was moved. A move keeps the modification time, unlike a copy, unless it crosses disks. */
function whereMoved(
  { file, startedAt }: Draft,
  alike: readonly FileStatus[],
  isGone: boolean,
): FileStatus | undefined {
  const moved =
    alike.find(({ modified }) => modified === file.modified) ??
    alike.find(
      ({ path, modified }) => isGone && modified >= startedAt && isLocal(path) !== isLocal(file.path),
    );
  return moved && !isInTrash(moved.path) ? moved : undefined;
}

function holdsEdits(path: string): boolean {
  const draft = useDrafts.getState().get(path);
  return draft !== undefined && isChanged(draft);
}

function move(draft: Draft, from: string, file: FileStatus): void {
  setDraft(file.path, { ...draft, file, isOutdated: false });
  setDraft(from, undefined);
  const { route } = useNavigation.getState();
  if (route.view === 'files' && route.path === from) location.replace(hrefTo('files', file.path));
}
