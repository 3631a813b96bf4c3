import { Command } from 'commander';
import type { BackupFlags } from '../run-backup.ts';

export function backupCommands(): Command[] {
  return [
    new Command('backup')
      .description('save a workspace as one zip, which the browser can restore too')
      .argument('<file>', 'the zip to write')
      .requiredOption('--workspace <directory>', 'the workspace to save')
      .option('--force', 'replace the zip if it exists')
      .action(async (file: string, flags: BackupFlags) => {
        console.log(await (await import('../run-backup.ts')).backUp(file, flags));
      }),
    new Command('restore')
      .description('fill a workspace from a backup')
      .argument('<file>', 'the zip to read')
      .requiredOption('--workspace <directory>', 'the workspace to fill; it is made if it is missing')
      .option('--force', 'replace the files and tables that the workspace has')
      .action(async (file: string, flags: BackupFlags) => {
        console.log(await (await import('../run-backup.ts')).restore(file, flags));
      }),
  ];
}
