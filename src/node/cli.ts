#!/usr/bin/env node
import { getSystemErrorMap } from 'node:util';
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { failureOf } from '../connection/failure.ts';
import { backupCommands } from './commands/backup.ts';
import { clientCommands } from './commands/clients.ts';
import { labCommand } from './commands/lab.ts';
import { serveCommand } from './commands/serve.ts';

// Each command imports what it needs when it runs, so that none pays for another.
const program = new Command('skep')
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError('skep --help lists the commands.');
for (const command of [serveCommand(), ...clientCommands(), ...backupCommands(), labCommand()])
  program.addCommand(command);

// As commander's default command, serve would also be blamed for `skep hvie`.
const args = process.argv.slice(2);
const isBare = args.length === 0 || /^--(port|host|hiveserver2)\b/.test(args[0]!);

try {
  await program.parseAsync(isBare ? ['serve', ...args] : args, { from: 'user' });
} catch (error) {
  const { errno, path } = error as NodeJS.ErrnoException;
  const refusal = errno !== undefined && path !== undefined && getSystemErrorMap().get(errno)?.[1];
  const { headline, explanation } = refusal ? { headline: `${path}: ${refusal}` } : failureOf(error);
  console.error(`skep: ${headline}${explanation ? `\n${explanation}` : ''}`);
  process.exitCode = 1;
}
