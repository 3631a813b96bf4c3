import { Command, InvalidArgumentError } from 'commander';
import type { SpaceFlags } from '../run-housekeeping.ts';

const load = (): Promise<typeof import('../run-housekeeping.ts')> => import('../run-housekeeping.ts');

function workspaceCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .requiredOption('--workspace <directory>', 'the workspace');
}

function travelCommand(direction: 'undo' | 'redo', description: string): Command {
  return workspaceCommand(direction, description)
    .argument('[count]', 'how many steps', parseCount, 1)
    .action(async (count: number, { workspace }: { workspace: string }) => {
      console.log(await (await load()).travel(direction, count, workspace));
    });
}

export function workspaceCommands(): Command[] {
  return [
    workspaceCommand('history', "list a workspace's changes that can be undone").action(
      async ({ workspace }: { workspace: string }) =>
        console.log(await (await load()).listHistory(workspace)),
    ),
    travelCommand('undo', 'take back the last change to a workspace'),
    travelCommand('redo', 'do again what was undone'),
    workspaceCommand('space', "show what uses a workspace's space, and free it")
      .option('--empty-trash', "delete what is in every user's trash")
      .option('--clear-history', 'forget the undo history, which keeps deleted data')
      .option('--delete-checkpoints', 'delete the checkpoints that came with a backup')
      .action(async (flags: SpaceFlags) => console.log(await (await load()).manageSpace(flags))),
  ];
}

function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('A count is a whole number above 0.');
}
