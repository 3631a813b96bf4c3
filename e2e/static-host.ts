import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import serveStatic from 'serve-static';

const SUB_PATH = 'courses/big-data/';

/** A web server that knows nothing of Skep, with a copy of the built site under a sub-path. */
export async function startStaticHost(built = 'dist/site') {
  const root = mkdtempSync(join(tmpdir(), 'skep-host-'));
  const site = join(root, SUB_PATH);
  cpSync(built, site, { recursive: true });
  let isIsolating = false;
  const serve = serveStatic(root);
  const server = createServer((request, response) => {
    if (isIsolating) {
      response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
      response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
      // An answer of "not modified" would leave the browser with the headers that it has stored.
      delete request.headers['if-none-match'];
      delete request.headers['if-modified-since'];
    }
    serve(request, response, () => response.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: (host = '127.0.0.1') => `http://${host}:${port}/${SUB_PATH}`,
    /** As a new build does, this moves every asset to a new address and removes the old ones. */
    publishNewVersion() {
      renameSync(join(site, 'assets'), join(site, 'new-assets'));
      for (const name of ['index.html', 'service-worker.js']) {
        const text = readFileSync(join(site, name), 'utf8');
        writeFileSync(
          join(site, name),
          text.replaceAll('assets/', 'new-assets/').replaceAll('"revision":"', '"revision":"new'),
        );
      }
    },
    /** From now on it sends the headers that `skep serve` does. */
    isolate: () => void (isIsolating = true),
    stop() {
      server.close().closeAllConnections();
      rmSync(root, { recursive: true, force: true });
    },
  };
}

export type StaticHost = Awaited<ReturnType<typeof startStaticHost>>;
