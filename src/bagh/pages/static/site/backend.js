// The page's side of the worker that answers the API on the static site.

/**
 * What `bagh site` wrote into the page.
 * @typedef {object} Site
 * @property {object} about The answer to GET /app, so that the board need not wait for Python.
 * @property {string} cache The name of this version's cache of files.
 * @property {Record<string, {url: string, bytes: number}>} python
 * @property {{name: string, packs: number, sliding: number, bytes: number}} tables
 */
/** @type {Site} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "{}");

/** The worker's news, as events with a `detail`: loading, idle, saved, unsaved, tables, reachable. */
export const news = new EventTarget();

/** @type {Worker | null} */
let worker = null;
/** @type {Map<number, {method: string, resolve: (answer: any) => void}>} */
const waiting = new Map();
let sent = 0;

/** The next request starts a new worker. @param {string} code */
function giveUp(code) {
  worker?.terminate();
  worker = null;
  news.dispatchEvent(new CustomEvent("loading", { detail: null }));
  for (const { resolve } of waiting.values()) resolve({ status: 0, answer: { error: { code } } });
  waiting.clear();
}

/** @param {MessageEvent} event */
function hear({ data: { id, type, detail } }) {
  if (type === "failed") return giveUp(detail);
  if (type) return void news.dispatchEvent(new CustomEvent(type, { detail }));
  waiting.get(id)?.resolve(detail);
  waiting.delete(id);
}

/** Start loading Python, unless that has begun. */
export function startWorker() {
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = hear;
    worker.onerror = () => giveUp("site-download");
    worker.postMessage({ site, home: new URL(".", location.href).href });
  }
  return worker;
}

// On a first visit, Python waits for the first request, so that the board is fetched before it.
if (navigator.serviceWorker?.controller) startWorker();

/** Ask for something about the tables on this device. The answer comes as "tables" news. */
export const tell = (/** @type {"status" | "keep" | "forget"} */ order) =>
  startWorker().postMessage({ order });

/** Whether a request that may change something, such as a first move, is still unanswered. */
export const isSaving = () => [...waiting.values()].some(({ method }) => method !== "GET");

/**
 * @param {string} method
 * @param {string} path
 * @param {Blob | string} [body]
 * @returns {Promise<{status: number, answer: any}>}
 */
export async function request(method, path, body) {
  if (method === "GET" && path === "/app") return { status: 200, answer: site.about };
  return new Promise((resolve) => {
    waiting.set(++sent, { method, resolve });
    startWorker().postMessage({ id: sent, method, path, body });
  });
}
