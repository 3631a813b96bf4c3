import { Command, InvalidArgumentError } from 'commander';

export function labCommand(): Command {
  const lab = new Command('lab').description('build and grade labs');
  lab
    .command('build')
    .description('run a lab’s solutions, and make the file that students open')
    .argument('<folder>', 'the folder that holds lab.md and solutions.sql')
    .option('--out <file>', 'where to write it (default: ID.lab.json)')
    .action(async (folder: string, options: { out?: string }) => {
      await (await import('../labs/run-lab.ts')).build(folder, options);
    });
  lab
    .command('grade')
    .description('replay submissions, and write a gradebook and feedback')
    .argument('<folder>', 'the lab’s folder')
    .argument('<submissions...>', 'files saved by Hand in, or folders of them')
    .option('--out <folder>', 'where to write gradebook.csv and feedback/', 'grades')
    .option('--time-limit <seconds>', 'for each submission (default: 30)', parseSeconds)
    .action(async (folder: string, submissions: string[], options: { out: string; timeLimit?: number }) => {
      await (await import('../labs/run-lab.ts')).grade(folder, submissions, options);
    });
  return lab;
}

function parseSeconds(text: string): number {
  if (Number(text) >= 1 && Number(text) <= 3600) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds from 1 to 3600.');
}
