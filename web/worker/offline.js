// The service worker. It keeps one version of the site whole, so that it works with no network. The build fills in the version.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = ["index.html", "worker.js", "player.wasm", "font.ttf"];
// Other sites on the same host have caches too.
const PREFIX = `wanderbook ${worker.registration.scope} `;
const CACHE = `${PREFIX}SITE_VERSION`;

worker.addEventListener("install", (event) => {
  const fill = async () =>
    (await caches.open(CACHE)).addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
  event.waitUntil(fill().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const forget = async () =>
    Promise.all(
      (await caches.keys())
        .filter((name) => name.startsWith(PREFIX) && name !== CACHE)
        .map((name) => caches.delete(name)),
    );
  event.waitUntil(forget().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const answer = async () =>
    (await caches.match(address === worker.registration.scope ? "index.html" : address, { cacheName: CACHE })) ??
    fetch(event.request);
  event.respondWith(answer());
});
