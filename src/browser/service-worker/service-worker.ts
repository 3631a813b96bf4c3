import { PrecacheController } from 'workbox-precaching';

// A new version takes over as soon as it is stored whole, so a reload always gets it. Nothing reloads by itself,
// and the files of older versions stay for as long as a tab that might import them is open.

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const files = new PrecacheController();
files.addToCacheList(self.__WB_MANIFEST);

/** Pyodide's files, which `vite.config.ts` leaves out of the list above. */
const PYTHON_FILE = /\/assets\/(pyodide|python_stdlib)[^/]*$/;
const PYTHON_CACHE = `python-${scope}`;

function withoutHash(address: string): string {
  return address.replace(/-[\w-]{8}(?=\.\w+$)/, '');
}

/** Each file is stored when it is first used, in place of any older version of it. */
async function respondWithPython(request: Request): Promise<Response> {
  const cache = await caches.open(PYTHON_CACHE);
  const stored = await cache.match(request.url, { ignoreVary: true });
  if (stored) return stored;
  const response = await fetch(request);
  if (!response.ok) return response;
  for (const old of await cache.keys())
    if (withoutHash(old.url) === withoutHash(request.url)) await cache.delete(old);
  // Without room for it, Python still runs.
  await cache.put(request.url, response.clone()).catch(() => undefined);
  return response;
}

/** Answers from the cache. An asset's name holds a hash of its content, so those of older versions are found too. */
async function respond(request: Request): Promise<Response> {
  if (PYTHON_FILE.test(request.url)) return respondWithPython(request);
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname === scope ? `${scope}index.html` : origin + pathname;
  const key = files.getCacheKeyForURL(address) ?? request.url;
  return (
    (await caches.match(key, { cacheName: files.strategy.cacheName, ignoreVary: true })) ?? fetch(request)
  );
}

/**
 * Adds the headers that isolate a page from other origins, which a static host may have no way to send. Only then may
 * the engine's threads share memory. A page in another site's frame stays unisolated, and works all the same.
 */
function isolated(response: Response): Response {
  // A redirect or an error that the browser has made is opaque.
  if (response.status === 0 || response.redirected) return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** Each page sends the address of its script when it has started, which tells its version. */
async function forgetOlderVersions(event: ExtendableMessageEvent): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = pages.filter(({ url }) => url.startsWith(scope)).length === 1;
  const isNewest = !self.registration.installing && !self.registration.waiting;
  if (isAlone && isNewest && files.getCacheKeyForURL(event.data)) await files.activate(event);
}

self.addEventListener('install', (event) => {
  event.waitUntil(files.install(event).then(() => self.skipWaiting()));
});
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('message', (event) => event.waitUntil(forgetOlderVersions(event)));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method === 'GET' && request.url.startsWith(scope))
    event.respondWith(respond(request).then(isolated));
});
