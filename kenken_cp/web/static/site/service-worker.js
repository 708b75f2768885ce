// Keeps one whole release of a site for use offline. Games are in localStorage, out of its reach.
// `kenken-cp site` puts it at the top, after RELEASE (a folder) and FILES (all but the page).

const { scope } = self.registration;
// Other sites on this host have caches too.
const PREFIX = `kenken-cp ${scope} `;
const CACHE = PREFIX + RELEASE;
const MS_FOR_THE_NETWORK = 3000;

const addresses = FILES.map((name) => new URL(name, scope).href);
const page = `${scope}index.html`;

/** If anything is missing this fails, and the release before stays in use. */
async function install() {
  const cache = await caches.open(CACHE);
  const html = await (await download(page, "no-cache")).text();
  if (!html.includes(RELEASE)) throw new Error("The page belongs to another release.");
  await cache.put(page, new Response(html, { headers: { "Content-Type": "text/html" } }));
  const keep = async (url) => {
    // A file in a folder never changes, so any copy will do.
    const isFixed = url.includes("/", scope.length);
    const held = isFixed && (await caches.match(url));
    await cache.put(url, held || (await download(url, isFixed ? "default" : "no-cache")));
  };
  await Promise.all(addresses.map(keep));
  await self.skipWaiting();
}

async function download(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url} gave error ${response.status}.`);
  return response;
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

/** The host's page comes first, so that new puzzles show at once. It names its own files. */
async function latestPage(request) {
  const held = await caches.match(page, { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!held) return fresh;
  const tooLate = new Promise((resolve) => setTimeout(resolve, MS_FOR_THE_NETWORK));
  const response = await Promise.race([fresh, tooLate]).catch(() => null);
  return response && response.status < 400 ? response : held;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/s, "");
  if (request.mode === "navigate" && [scope, page].includes(url)) {
    event.respondWith(latestPage(request));
  } else if (addresses.includes(url)) {
    const held = caches.match(url, { cacheName: CACHE });
    event.respondWith(held.then((response) => response ?? fetch(request)));
  }
});
