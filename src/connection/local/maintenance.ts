import type { Workspace } from '../../engine/running.ts';
import type { Maintenance } from '../maintenance.ts';
import { usageOf } from './usage.ts';

export function localMaintenance(workspace: Workspace): Maintenance {
  const { repository } = workspace;
  return {
    backup: async (labs = [], watch) =>
      (await import('./backup/write.ts')).backupAsBlob(workspace, labs, watch),
    readLab: async (backup, edition) => (await import('./backup/restore.ts')).readLab(backup, edition),
    describeBackup: async (backup) => (await import('./backup/restore.ts')).describeBackup(backup),
    restore: async (backup, watch) =>
      (await import('./backup/restore.ts')).restoreBackup(repository, backup, watch),
    usage: async () => usageOf(repository.view()),
    check: async (path) => (await import('../../engine/hadoop-commands.ts')).checkHealth(repository, path),
  };
}
