import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';

const DEFAULT_PORT = 4173;

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the workbench; plain skep does the same')
    .option('--port <port>', 'the port to listen on; 0 takes any that is free', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
    .option('--hiveserver2 <url>', 'let the workbench use this cluster too, as in jdbc:hive2://host:10000/db')
    .action(async ({ hiveserver2, ...options }: { port: number; host: string; hiveserver2?: string }) => {
      // The build puts this code in dist/node and the site in dist/site.
      const site = fileURLToPath(import.meta.resolve('../site'));
      if (hiveserver2 === undefined) {
        const { url } = await (await import('../server.ts')).serveSite(site, options);
        return console.log(`Skep is at ${url}`);
      }
      const { url, close } = await (await import('../cluster/serve.ts')).serveWithBridge(
        site,
        hiveserver2,
        options,
      );
      console.log(
        `Skep is at ${url}\nWhoever has this link can use the cluster from this machine, so keep it to yourself.`,
      );
      for (const signal of ['SIGINT', 'SIGTERM'])
        process.once(signal, () => void close().then(() => process.exit()));
    });
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65536) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}
