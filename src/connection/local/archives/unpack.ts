import { ERR_ENCRYPTED } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { HiveError } from '../../../engine/errors.ts';
import { freePath, joinPath, nameOf, parentOf } from '../../../engine/file-system.ts';
import { newAction } from '../../../engine/store.ts';
import { ARCHIVE_ENDING } from '../../archive-names.ts';
import type { ByteProgress, Unpacked, Upload } from '../../files.ts';
import type { Watch } from '../../watch.ts';
import type { FileAccess } from '../file-access.ts';
import { Members } from './members.ts';
import { readArchive } from './readers.ts';

/** As on a desktop, one file or folder comes out as itself, and several go into a folder named after the archive. */
export async function unpack(
  access: FileAccess,
  archive: string | Required<Upload>,
  watch?: Watch<ByteProgress>,
): Promise<Unpacked> {
  const { path, data } = await access.transact(async (hdfs) =>
    typeof archive === 'string'
      ? { path: hdfs.resolve(archive), data: await hdfs.open(archive).blob() }
      : archive,
  );
  const name = nameOf(path);
  const stem = name.replace(ARCHIVE_ENDING, '') || name;
  return access.stageThenTransact(
    async (staging) => {
      const members = new Members(staging);
      await readArchive({ name, stem, data }, members, watch).catch((error: unknown) => {
        throw error instanceof HiveError || watch?.signal?.aborted ? error : unreadable(path, error);
      });
      return members;
    },
    async (hdfs, { all, skipped }) => {
      watch?.signal?.throwIfAborted();
      const tops = new Set(all.map(({ names }) => names[0]!));
      // A file that was added to the archive twice comes out twice, which takes a folder.
      const isOne =
        tops.size === 1 &&
        (all.length === 1 || all.every(({ names, content }) => !content || names.length > 1));
      const target = freePath(hdfs, joinPath(parentOf(path), isOne ? [...tops][0]! : stem));
      if (all.length === 0) hdfs.makeDirectory(target);
      for (const { names, content } of all) {
        const memberPath = names.slice(isOne ? 1 : 0).reduce(joinPath, target);
        if (content) await hdfs.putContent(freePath(hdfs, memberPath), content);
        else hdfs.makeDirectory(memberPath);
      }
      return { entry: hdfs.require(target), skipped };
    },
    newAction(`Unzip ${path}`),
  );
}

function unreadable(path: string, error: unknown): HiveError {
  const cause = error instanceof Error ? error.message : String(error);
  return new HiveError(`\`${path}': Cannot be unpacked`, {
    explanation:
      cause === ERR_ENCRYPTED
        ? 'It is protected by a password. Unpack it on your computer and upload the files.'
        : `It is not a zip, tar or compressed file, or it is damaged (${cause}).`,
  });
}
