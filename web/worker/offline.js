// The service worker. It keeps one version of the site whole, so that it works with no network. The build fills in the version and the files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = "SITE_FILES".split(" ");
// Other sites on the same host have caches too.
const PREFIX = `wanderbook ${worker.registration.scope} `;
const VERSION = "SITE_VERSION";
const CACHE = PREFIX + VERSION;
/** In milliseconds. A network that is slower than this counts as none. */
const PATIENCE = 3000;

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

/** The page itself comes from the network if it can, so that an update is seen at once. It then says which version it wants. @param {Request} request */
async function answer(request) {
  const address = request.url.split(/[?#]/)[0];
  const kept = await caches.match(address === worker.registration.scope ? "index.html" : address, { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (request.headers.get("wanderbook-version") === VERSION) return kept;
  const fresh = fetch(address, { cache: "no-cache" }).then(
    (response) => (response.ok && !response.redirected ? response : kept),
    () => kept,
  );
  if (request.mode !== "navigate") return fresh;
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
