// Keeps the app's own files, so that it loads with the server down. An answer of the API never
// passes through it. The build fills in these two.
declare const APP_FILES: string[];
declare const APP_VERSION: string;

// The WebWorker types cannot share a program with the DOM's, so this names the little that it uses.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

const prefix = 'pawl-app-';
const cacheName = prefix + APP_VERSION;
const files = new Set(APP_FILES);

async function install() {
  const cache = await caches.open(cacheName);
  await cache.addAll([...files]);
  await self.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((n) => n.startsWith(prefix) && n !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Names the version in the one header that a page can read of its own document. */
function withVersion({ body, headers }: Response): Response {
  const response = new Response(body, { headers });
  response.headers.set('server-timing', `version;desc=${cacheName}`);
  return response;
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = pathname.replace(/^\/app\/?$/, '/app/index.html');
  if (origin !== location.origin || !files.has(path)) return;
  event.respondWith(
    caches
      .match(path, { cacheName })
      .then((kept) => (kept ? withVersion(kept) : fetch(event.request))),
  );
});

export {};
