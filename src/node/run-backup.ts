import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { type FileHandle, mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Writable } from 'node:stream';
import { Reader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { describeBackup, readLab, restoreBackup } from '../connection/local/backup/restore.ts';
import { writeBackup } from '../connection/local/backup/write.ts';
import { usageOf } from '../connection/local/usage.ts';
import { counted, HiveError } from '../engine/errors.ts';
import { backUpLabs, labFolders, restoreLab } from './backup-labs.ts';
import { inWorkspace, requireWorkspace } from './open-workspace.ts';
import { refusalOf } from './system-errors.ts';

export interface BackupFlags {
  readonly workspace: string;
  readonly force?: boolean;
}

/** Node 20's `openAsBlob` takes a file of over 4 GB for a shorter one. */
class ZipFile extends Reader<FileHandle> {
  readonly #handle: FileHandle;

  constructor(handle: FileHandle, size: number) {
    super(handle);
    this.#handle = handle;
    this.size = size;
  }

  override async readUint8Array(position: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - position)));
    await this.#handle.read(bytes, 0, bytes.length, position);
    return bytes;
  }
}

/** The zip gets its name only once it is whole. Gives the line to print. */
export async function backUp(file: string, { workspace: directory, force }: BackupFlags): Promise<string> {
  await requireWorkspace(directory);
  if (!force && existsSync(file))
    throw new HiveError(`${file} exists`, {
      explanation: 'Give another name, or add --force to replace it.',
    });
  await mkdir(dirname(file), { recursive: true });
  const draft = `${file}.${randomUUID()}.part`;
  const labs = await backUpLabs(directory);
  try {
    await inWorkspace(directory, (workspace) =>
      writeBackup(
        workspace,
        Writable.toWeb(createWriteStream(draft, { flush: true })) as WritableStream,
        labs,
      ),
    );
    await rename(draft, file);
  } catch (error) {
    await Promise.allSettled([rm(draft)]);
    const refusal = refusalOf(error, file);
    throw refusal ? new HiveError(`Cannot write ${refusal}`) : error;
  }
  return `Saved ${directory} as ${file}`;
}

export async function restore(file: string, flags: BackupFlags): Promise<string> {
  const handle = await open(file);
  try {
    return await restoreFrom(new ZipFile(handle, (await handle.stat()).size), flags);
  } finally {
    await handle.close();
  }
}

async function restoreFrom(backup: ZipFile, { workspace: directory, force }: BackupFlags): Promise<string> {
  const { files, tables, labs } = await describeBackup(backup);
  await inWorkspace(directory, async ({ repository }) => {
    if (!force && (usageOf(repository.view()).hasWork || (await labFolders(directory)).length > 0)) {
      throw new HiveError(`The workspace in ${directory} is not empty`, {
        explanation: 'Give a new directory, or add --force to replace its files and tables.',
      });
    }
    await restoreBackup(repository, backup);
  });
  const lines = [`Restored ${counted(files, 'file')} and ${counted(tables, 'table')} to ${directory}`];
  for (const { edition, title } of labs)
    lines.push(
      `Restored the lab ${title} to ${await restoreLab(directory, (await readLab(backup, edition))!)}`,
    );
  return lines.join('\n');
}
