import type { Metastore } from '../../engine/catalog.ts';
import { HiveError } from '../../engine/errors.ts';
import {
  type FileStatus,
  FileSystemError,
  freePath,
  type Hdfs,
  isWithin,
  lineageOf,
  LOCAL_ROOT,
  moveToTrash,
  parentOf,
  searchMatcher,
  trashDirectory,
} from '../../engine/file-system.ts';
import { newAction } from '../../engine/store.ts';
import type { Done, Files, NameClash, PermissionChange, Transfer } from '../files.ts';
import type { FileAccess } from './file-access.ts';
import { stageUploads } from './stage-uploads.ts';
import { previewTable } from './table-preview.ts';
import { tablesReading } from './table-readers.ts';

const loadTrash = (): Promise<typeof import('./trash.ts')> => import('./trash.ts');

/** `onUpload` hears the size of an upload as it begins. */
export function localFiles(access: FileAccess, onUpload: (bytes: number) => void): Files {
  const transact = access.transact.bind(access);
  const change = <T>(label: string, work: (hdfs: Hdfs) => T | Promise<T>): Promise<T> =>
    transact(work, newAction(label));
  async function step(label: string, work: (hdfs: Hdfs, metastore: Metastore) => unknown): Promise<Done> {
    const action = newAction(label);
    await transact(work, action);
    return { step: action.id };
  }
  return {
    stat: (path) => transact((hdfs) => hdfs.stat(path)),
    list: (directory) => transact((hdfs) => hdfs.list(directory)),
    search: (directory, text, limit) => transact((hdfs) => search(hdfs, directory, text, limit)),
    existing: (paths) => transact((hdfs) => paths.flatMap((path) => hdfs.stat(path) ?? [])),
    withContent: (contentId) => transact((hdfs) => withContent(hdfs, contentId)),
    tablesReading: (paths) => transact((_, metastore) => tablesReading(metastore, paths)),
    read: (path, start, end) =>
      transact(async (hdfs) => new Uint8Array(await hdfs.open(path).read(start, end))),
    download: (path) => transact((hdfs) => hdfs.open(path).blob()),
    previewTable: (path, rowLimit) => transact((hdfs) => previewTable(hdfs.open(path), rowLimit)),

    async upload(uploads, clash, watch) {
      const action = newAction(`Upload ${listed(uploads.map(({ path }) => path))}`);
      onUpload(uploads.reduce((sum, { data }) => sum + (data?.size ?? 0), 0));
      await access.stageThenTransact(
        (staging) => stageUploads(staging, uploads, watch),
        async (hdfs, contents) => {
          watch?.signal?.throwIfAborted();
          for (const [index, { path }] of uploads.entries()) {
            const content = contents[index];
            if (content) await hdfs.putContent(makeRoom(hdfs, path, clash), content);
            else if (hdfs.stat(path)?.kind !== 'directory') hdfs.makeDirectory(makeRoom(hdfs, path, clash));
          }
        },
        action,
      );
      return { step: action.id };
    },
    save: (path, data, contentId) =>
      change(`Edit ${path}`, (hdfs) => {
        if (hdfs.stat(path)?.contentId === contentId) return hdfs.writeFile(path, data, { overwrite: true });
        throw new HiveError(`\`${path}': Changed, moved or deleted since it was opened`, {
          explanation: 'Nothing was saved. Save your text under another name, or open the file again.',
        });
      }),
    write: (path, data, mode) =>
      change(`Write ${path}`, async (hdfs) => {
        await (mode === 'append' ? hdfs.append(path, data) : hdfs.writeFile(path, data, { overwrite: true }));
      }),
    createFolder: (path) =>
      change(`New folder ${path}`, (hdfs) => {
        if (hdfs.stat(path)) throw new FileSystemError('exists', path);
        hdfs.makeDirectory(path);
      }),
    move: (transfers, clash) =>
      step(`Move ${route(transfers)}`, async (hdfs) => {
        for (const transfer of transfers) await hdfs.move(transfer.from, destination(hdfs, transfer, clash));
      }),
    copy: (transfers, clash) =>
      step(`Copy ${route(transfers)}`, async (hdfs) => {
        for (const transfer of transfers) await hdfs.copy(transfer.from, destination(hdfs, transfer, clash));
      }),
    concatenate: (sources, path) =>
      change(`Concatenate into ${path}`, (hdfs) => hdfs.concatenate(sources, path)),
    setPermissions: (paths, permissions, recursive) =>
      change(`Set permissions of ${listed(paths)}`, (hdfs) =>
        setPermissions(hdfs, paths, permissions, recursive),
      ),
    trash: (paths) =>
      change(`Move to the trash ${listed(paths)}`, (hdfs) =>
        outermost(hdfs, paths).flatMap((path) => moveToTrash(hdfs, path) ?? []),
      ),
    deletions: async (trash) => (await loadTrash()).listDeletions(access, trash),
    obstaclesToRestore: async (paths) => (await loadTrash()).obstaclesToRestore(access, paths),
    restore: async (paths, clash = 'refuse') =>
      (await loadTrash()).restore(access, paths, clash, newAction(`Restore ${listed(paths)}`)),
    purge: async (paths) => {
      const { purgeItems } = await loadTrash();
      return step(`Delete ${listed(paths)}`, (hdfs, metastore) => purgeItems(hdfs, metastore, paths));
    },
    delete: (paths) =>
      step(`Delete ${listed(paths)}`, (hdfs, metastore) => {
        // Deleting the trash folder is how the trash is emptied, so the dropped definitions go with it.
        const trash = trashDirectory(hdfs.user);
        if (paths.includes(trash)) for (const { key } of metastore.allDropped()) metastore.deleteDropped(key);
        const doomed = outermost(hdfs, paths).filter((path) => path !== trash || hdfs.stat(path));
        for (const path of doomed) hdfs.delete(path, { recursive: true });
      }),

    async dfs({ args, user, localDirectory, input }) {
      const { runFsShell } = await import('../../engine/hadoop-commands.ts');
      return change(`hdfs dfs ${args.join(' ')}`, (hdfs) =>
        runFsShell(args, hdfs.with({ user, localDirectory }), input),
      );
    },

    zip: async (paths, watch) => (await import('./archives/zip.ts')).zip(access, paths, watch),
    unpack: async (archive, watch) => (await import('./archives/unpack.ts')).unpack(access, archive, watch),
  };
}

function listed(paths: readonly string[]): string {
  return paths.length > 1 ? `${paths[0]} and ${paths.length - 1} more` : paths.join('');
}

function route(transfers: readonly Transfer[]): string {
  return listed(transfers.map(({ from, to }) => `${from} to ${to}`));
}

function search(hdfs: Hdfs, directory: string, text: string, limit: number): FileStatus[] {
  const matches = searchMatcher(text);
  const found: FileStatus[] = [];
  for (const status of hdfs.walk(directory)) {
    if (matches(status.name) && found.push(status) === limit) break;
  }
  return found;
}

function withContent(hdfs: Hdfs, contentId: string): FileStatus[] {
  const everywhere = hdfs.with({ enforcePermissions: false });
  return ['/', LOCAL_ROOT].flatMap((root) =>
    [...everywhere.walk(root)].filter((file) => file.contentId === contentId),
  );
}

/** The path to write to, once a clash of names has been settled. */
function makeRoom(hdfs: Hdfs, path: string, clash: NameClash): string {
  if (clash === 'keep-both') return freePath(hdfs, path);
  if (clash === 'replace' && hdfs.stat(path)) moveToTrash(hdfs, path);
  return path;
}

function destination(hdfs: Hdfs, { from, to }: Transfer, clash: NameClash): string {
  // Replacing the source, or a folder that holds it, would throw away what is being moved.
  const holdsSource = isWithin(hdfs.resolve(from), hdfs.resolve(to));
  return makeRoom(hdfs, to, clash === 'replace' && holdsSource ? 'refuse' : clash);
}

function setPermissions(
  hdfs: Hdfs,
  paths: readonly string[],
  change: PermissionChange,
  recursive: boolean,
): void {
  const { grant = 0, revoke = 0, ...given } = change;
  const attributes = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const below = recursive ? paths.flatMap((path) => [...hdfs.walk(path)]) : [];
  // Children first, while their parents may still be entered.
  for (const { path, mode } of [...below.reverse(), ...paths.map((path) => hdfs.require(path))])
    hdfs.setAttributes(path, { mode: (mode | grant) & ~revoke, ...attributes });
}

/** The paths without those inside another: search results may hold both a folder and something in it. */
function outermost(hdfs: Hdfs, paths: readonly string[]): string[] {
  const chosen = new Set(paths.map((path) => hdfs.resolve(path)));
  return [...chosen].filter((path) => !lineageOf(parentOf(path)).some((up) => chosen.has(up)));
}
