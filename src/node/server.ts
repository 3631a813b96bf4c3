import { once } from 'node:events';
import { existsSync } from 'node:fs';
import {
  createServer,
  type IncomingMessage,
  type Server,
  type ServerResponse,
  STATUS_CODES,
} from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { join, sep } from 'node:path';
import compression from 'compression';
import serveStatic from 'serve-static';
import { HiveError } from '../engine/errors.ts';

type Middleware = (
  request: IncomingMessage,
  response: ServerResponse,
  next: (error?: unknown) => void,
) => void;

/** The one page that may be framed. It has no way to the user's workspace. */
const EMBEDDED_FORM = /^\/embed\.html(?:\?|$)/;

/** Serves the files of the built site, to the requests that `first` passes on. */
export async function serveSite(
  directory: string,
  { port, host }: { port: number; host: string },
  first: Middleware = (_request, _response, next) => next(),
): Promise<{ server: Server; url: string }> {
  if (!existsSync(join(directory, 'index.html')))
    throw new HiveError(`There is no site in ${directory}`, { explanation: 'Build it with npm run build.' });
  // To Node, an empty address means every one.
  if (host === '') throw new HiveError('--host needs an address');
  const compress = compression() as Middleware;
  const serve = serveStatic(directory, {
    fallthrough: false,
    setHeaders(response, path) {
      // The name of an asset holds a hash of its content. Anything else may change with the next version.
      const isAsset = path.startsWith(join(directory, 'assets') + sep);
      response.setHeader('Cache-Control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache');
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
  const server = createServer((request, response) => {
    // A page that can frame the workbench can trick its user into pressing Execute. No meta tag can forbid that.
    if (!EMBEDDED_FORM.test(request.url ?? ''))
      response.setHeader('Content-Security-Policy', "frame-ancestors 'none'");
    // Only a page that is isolated from other origins may share memory between threads.
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    first(request, response, () =>
      compress(request, response, () =>
        serve(request, response, (error) => refuse(response, error?.status ?? 404)),
      ),
    );
  });
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE') throw error;
    throw new HiveError(`Port ${port} is in use`, { explanation: 'Choose another with --port.' });
  });
  return {
    server,
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
  };
}

function refuse(response: ServerResponse, status: number): void {
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { 'Content-Type': 'text/plain', 'Cache-Control': 'no-store' });
  response.end(STATUS_CODES[status]);
}
