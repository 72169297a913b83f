// The service worker of a site. It keeps the page and the engine; the page keeps the games' data by itself.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{version: string, files: string[]}} */
const { version, files } = JSON.parse(`/* site */`);
const { scope } = worker.registration;
const family = `morris site ${scope} `;
const page = `${scope}index.html`;
/** On a network that has stalled, the page that is kept is better than none. */
const patienceMilliseconds = 3000;

async function keepFiles() {
  const cache = await caches.open(family + version);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropEarlierFiles() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(family) && name !== family + version);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} address */
function keptFile(address) {
  return caches.match(address, { cacheName: family + version, ignoreVary: true });
}

/**
 * The site's own if it can be reached, so that a new export shows at once.
 * @param {Request} request
 */
async function newestPage(request) {
  const asked = fetch(request, { cache: "no-cache" });
  /** @type {Promise<null>} */
  const waited = new Promise((done) => setTimeout(done, patienceMilliseconds, null));
  const fresh = await Promise.race([asked.catch(() => null), waited]);
  if (fresh && fresh.status < 500) return fresh;
  const kept = await keptFile(page);
  // A copy, since a page may not be given a response that was redirected.
  return kept ? new Response(kept.body, kept) : asked;
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
// It takes over only when a page has loaded and says so, since a change in the middle can strand a request.
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierFiles()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (address === scope || address === page) {
    event.respondWith(newestPage(request));
  } else if (files.some((file) => scope + file === address)) {
    event.respondWith(keptFile(address).then((kept) => kept ?? fetch(request)));
  }
});
