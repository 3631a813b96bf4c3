import {
  BlobReader,
  type FileEntry,
  type Reader,
  TextWriter,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { HiveError } from '../../../engine/errors.ts';
import { checkLimits } from './limits.ts';
import { labMembers, type Manifest, MANIFEST_NAME, memberOf, parseManifest } from './manifest.ts';
import { checkState } from './state-checks.ts';
import { stateAt } from './states.ts';

/** A host whose Blobs cannot be large enough hands in a reader of its own. */
export type BackupFile = Blob | Reader<unknown>;

export interface OpenBackup {
  readonly manifest: Manifest;
  /** The contents of all files, by their names in the zip. Reading one checks its length and its checksum. */
  readonly members: ReadonlyMap<string, FileEntry>;
  readonly bytes: number;
  /** In the order of the manifest. */
  readonly labs: readonly { readonly file: FileEntry; readonly workspace: FileEntry }[];
}

/** Checks all that can be checked without reading the files. No name in the zip is ever used as a path. */
export async function openBackup(backup: BackupFile): Promise<OpenBackup> {
  const zip = new ZipReader(backup instanceof Blob ? new BlobReader(backup) : backup, {
    checkCrc32: true,
    useWebWorkers: false,
  });
  const entries = await zip.getEntries().catch(refuse);
  const byName = new Map(
    entries.flatMap((entry) => (entry.directory ? [] : [[entry.filename, entry] as const])),
  );
  const description = byName.get(MANIFEST_NAME);
  if (!description) {
    throw new HiveError('This zip is not a backup of Skep', {
      explanation: `It has no ${MANIFEST_NAME} at its top. To use the files in it, upload it in Files View and unzip it there.`,
    });
  }
  checkLimits([], description.uncompressedSize);
  const manifest = await description.getData(new TextWriter()).then(parseManifest).catch(refuse);
  checkLimits(manifest.entries, description.uncompressedSize);
  const members = new Map<string, FileEntry>();
  for (const state of [
    manifest,
    ...manifest.checkpoints.map((checkpoint) => stateAt(checkpoint, manifest)),
  ]) {
    try {
      checkState(state);
    } catch (error) {
      refuse(error);
    }
    for (const entry of state.entries.filter(({ kind }) => kind === 'file')) {
      const member = byName.get(memberOf(entry));
      if (member?.uncompressedSize !== entry.size)
        throw damaged(`${entry.path} is missing, or its size has changed`);
      members.set(member.filename, member);
    }
  }
  const labs = manifest.labs.map(({ title }, at) => {
    const [file, workspace] = [byName.get(labMembers(at).file), byName.get(labMembers(at).workspace)];
    if (!file || !workspace) throw damaged(`the lab ${title} is missing`);
    checkLimits([{ size: workspace.uncompressedSize }], file.uncompressedSize);
    return { file, workspace };
  });
  const sizes = [...members.values()].map(({ uncompressedSize: size }) => ({ size }));
  return { manifest, members, bytes: checkLimits(sizes, 0), labs };
}

/** For whatever goes wrong while the zip is read. */
export function refuse(error: unknown): never {
  if (error instanceof HiveError) throw error;
  throw damaged(error instanceof Error ? error.message : String(error));
}

function damaged(cause: string): HiveError {
  return new HiveError('The file is not a backup of Skep, or it is damaged', {
    explanation: `Nothing was changed. The cause: ${cause}.`,
  });
}
