import { Command, InvalidArgumentError } from 'commander';
import { CLIENT_HELP } from '../../shell/clients/options.ts';
import type { ClientName, WorkspaceFlags } from '../client/protocol.ts';
import type { Pair } from '../import-files.ts';

export function clientCommands(): Command[] {
  return [
    clientCommand('hive', 'run HiveQL, and print rows with tabs between the cells'),
    clientCommand('beeline', 'run HiveQL, and print rows as Beeline does'),
  ];
}

/** Hive's own flags are left for the client, which reads them the same way in the browser. */
function clientCommand(name: ClientName, description: string): Command {
  return new Command(name)
    .description(description)
    .option('--workspace <directory>', 'keep tables and HDFS here between runs')
    .option(
      '--import <name=file>',
      'first make a table of a CSV or other file (- is standard input); may be repeated',
      addPair,
    )
    .option('--import-option <key=value>', 'how to read such files, as in dateOrder=dmy', addPair)
    .addHelpText('after', `\nHive's options:\n${CLIENT_HELP}`)
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async (flags: WorkspaceFlags, command: Command) => {
      const { superviseClient } = await import('../client/supervisor.ts');
      process.exitCode = await superviseClient({ name, args: command.args, flags });
    });
}

function addPair(text: string, earlier: readonly Pair[] = []): Pair[] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write a name, an equals sign and a value.');
  return [...earlier, [name, value!]];
}
