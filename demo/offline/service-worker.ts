/**
 * Keeps one whole version of the site for use offline. A new one waits until the last tab of the
 * old one has closed, so that no page mixes the two.
 */

/** plugin.ts puts this in front. */
declare const SITE: { version: string; files: string[] };

interface WorkerEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}

const scope = globalThis as unknown as {
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
const home = new URL('./', location.href).href;
const addresses = SITE.files.map((file) => new URL(file, home).href);
const cacheName = `${home} ${SITE.version}`;

scope.addEventListener('install', (event) => event.waitUntil(keepFiles()));
scope.addEventListener('activate', (event) => event.waitUntil(takeOver()));
scope.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/index\.html$/, '');
  if (event.request.method === 'GET' && addresses.includes(address)) {
    event.respondWith(keptOrFetched(address, event.request));
  }
});

async function keepFiles(): Promise<void> {
  const cache = await caches.open(cacheName);
  // The other files have their hash in their name, so a cached copy is never stale.
  const requestFor = (address: string) =>
    new Request(address, { cache: address === home ? 'no-cache' : 'default' });
  await cache.addAll(addresses.map(requestFor));
}

async function takeOver(): Promise<void> {
  const isOutdated = (name: string) => name.startsWith(`${home} `) && name !== cacheName;
  await Promise.all((await caches.keys()).filter(isOutdated).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function keptOrFetched(address: string, request: Request): Promise<Response> {
  return (await caches.match(address, { cacheName, ignoreVary: true })) ?? fetch(request);
}
