// Keep one version of the site's files on the device, whole, and answer from them.
//
// `bagh site` puts this at the top of the site, after a line that defines SITE: the name of the
// cache, the HTML page, and each file's address and checksum. A file's address changes with its
// contents, so two versions never mix. The tables do not pass through here.
/* global SITE, clients, registration, skipWaiting */
// @ts-nocheck: the pages' types do not describe a service worker.

const HOME = registration.scope;
const CACHE = `${HOME} ${SITE.cache}`;
const FILES = new Map(Object.entries(SITE.files).map(([path, sum]) => [HOME + path, sum]));

/** A file from this version's cache, or else from an older version's, or else from the site. */
async function find(url) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(url);
  if (kept) return kept;
  const integrity = FILES.get(url);
  const response =
    (await caches.match(url)) ?? (await fetch(url, { integrity, cache: "no-cache" }));
  await cache.put(url, response.clone());
  return response;
}

/** Store every file that is not stored. It rejects if any is missing or wrong. */
async function fill() {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  const lacking = [...FILES.keys()].filter((url) => !kept.has(url));
  const keep = async () => {
    while (lacking.length) await (await find(lacking.pop())).body?.cancel();
  };
  await Promise.all([keep(), keep()]); // More would hold up the packs that a game is waiting for.
}

// If this fails, the version in use stays.
addEventListener("install", (event) => event.waitUntil(fill()));

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

const isPage = (url) => [HOME, `${HOME}index.html`].includes(url.split(/[?#]/)[0]);

/**
 * A page says which version it runs: to a waiting worker when it has no game in hand, and to its
 * own when it opens. Any other page of the site might have a game, or need an older version's files.
 */
async function hear(version) {
  const windows = await clients.matchAll({ includeUncontrolled: true });
  if (windows.filter(({ url }) => isPage(url)).length > 1) return;
  if (version !== SITE.cache) return void skipWaiting();
  const names = await caches.keys();
  if (registration.installing || registration.waiting) return;
  const old = names.filter((name) => name.startsWith(`${HOME} `) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

addEventListener("message", (event) => {
  const fail = () => event.source.postMessage("stopped");
  event.waitUntil(event.data === "fill" ? fill().catch(fail) : hear(event.data));
});

addEventListener("fetch", (event) => {
  const { url, mode } = event.request;
  if (mode === "navigate" && isPage(url)) {
    const headers = { "content-type": "text/html; charset=utf-8" };
    event.respondWith(new Response(SITE.page, { headers }));
  } else if (url.startsWith(`${HOME}app/`)) {
    // A browser takes its time to change workers, so this may come from a page of the last version.
    const kept = FILES.has(url) ? find(url) : caches.match(url);
    event.respondWith(kept.catch(() => null).then((found) => found ?? fetch(event.request)));
  }
});
