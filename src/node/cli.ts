#!/usr/bin/env node
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { failureOf } from '../connection/failure.ts';
import { backupCommands } from './commands/backup.ts';
import { clientCommands } from './commands/clients.ts';
import { labCommand } from './commands/lab.ts';
import { serveCommand } from './commands/serve.ts';

// Each command imports what it needs when it runs, so that none pays for another.
const program = new Command('skep').description(description).version(version).enablePositionalOptions();
program.addCommand(serveCommand(), { isDefault: true });
for (const command of [...clientCommands(), ...backupCommands(), labCommand()]) program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  const { headline, explanation } = failureOf(error);
  console.error(`skep: ${headline}${explanation ? `\n${explanation}` : ''}`);
  process.exitCode = 1;
}
