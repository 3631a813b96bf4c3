import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';

const DEFAULT_PORT = 4173;

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the workbench')
    .option('--port <port>', 'the port to listen on; 0 takes any that is free', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
    .showHelpAfterError('skep --help lists the commands.')
    .action(async (options: { port: number; host: string }) => {
      const { serveSite } = await import('../server.ts');
      // The build puts this code in dist/node and the site in dist/site.
      const { url } = await serveSite(fileURLToPath(import.meta.resolve('../site')), options);
      console.log(`Skep is at ${url}`);
    });
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65536) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}
