#!/usr/bin/env node
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { backupCommands } from './commands/backup.ts';
import { clientCommands } from './commands/clients.ts';
import { labCommand } from './commands/lab.ts';
import { serveCommand } from './commands/serve.ts';
import { workspaceCommands } from './commands/workspace.ts';
import { guardStandardOutput } from './standard-output.ts';
import { complaintOf } from './system-errors.ts';

guardStandardOutput();

// Each command imports what it needs when it runs, so that none pays for another.
const program = new Command('skep')
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError('skep --help lists the commands.');
for (const command of [
  serveCommand(),
  ...clientCommands(),
  ...workspaceCommands(),
  ...backupCommands(),
  labCommand(),
])
  program.addCommand(command);

// As commander's default command, serve would also be blamed for `skep hvie`.
const args = process.argv.slice(2);
const isBare = args.length === 0 || /^--(port|host|hiveserver2)\b/.test(args[0]!);

try {
  await program.parseAsync(isBare ? ['serve', ...args] : args, { from: 'user' });
} catch (error) {
  console.error(complaintOf(error));
  process.exitCode = 1;
}
