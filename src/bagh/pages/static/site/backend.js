// The page's side of the worker that answers the API on the static site.
import { HOME, site } from "./built.js";
import { forget, gameIn, recordedReply, unsaved } from "./early-games.js";
import { outdate, outdatedPath, remember, remembered } from "./waiting-game.js";

/** @typedef {import("./early-games.js").Reply} Reply */

/** Events with a `detail`: loading, started, idle, saved, refused, unsaved, tables, reachable. */
export const news = new EventTarget();

/** @type {(type: string, detail?: unknown) => void} */
const publish = (type, detail) => void news.dispatchEvent(new CustomEvent(type, { detail }));

/** @type {Worker | null} */
let worker = null;
let hasStarted = false;
/** @type {Map<number, {method: string, resolve: (reply: Reply) => void}>} */
const waiting = new Map();
let sent = 0;

news.addEventListener("started", () => {
  hasStarted = true;
  outdate(); // The browser may have cleared the games since.
});
news.addEventListener("saved", outdate);
news.addEventListener("idle", () => {
  const path = outdatedPath();
  if (path) askPython("GET", path);
});

/** The next request starts a new worker. @param {string} code */
function giveUp(code) {
  worker?.terminate();
  [worker, hasStarted] = [null, false];
  publish("loading", null);
  for (const { resolve } of waiting.values()) resolve({ status: 0, answer: { error: { code } } });
  waiting.clear();
}

/** @param {MessageEvent} event */
function hear({ data: { id, type, detail } }) {
  if (type === "failed") giveUp(detail);
  else if (type) publish(type, detail);
  else waiting.get(id)?.resolve(detail);
  waiting.delete(id);
}

/** Start loading Python, unless that has begun. */
export function startWorker() {
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = hear;
    worker.onerror = () => giveUp("site-download");
    worker.postMessage({ site, home: HOME });
    for (const id of unsaved.keys()) saveEarlyGame(id);
  }
  return worker;
}

/**
 * Ask for something about the tables on this device. The answer comes as "tables" news.
 * @param {import("./keeping.js").Order} order
 */
export const tell = (order) => startWorker().postMessage({ order });

/** Whether a request that may change something, such as a first move, is still unanswered. */
export const isSaving = () => [...waiting.values()].some(({ method }) => method !== "GET");

/** @type {typeof request} A request about an early game takes the game's moves with it. */
async function askPython(method, path, body) {
  const early = unsaved.get(gameIn(path));
  /** @type {Reply} */
  const reply = await new Promise((resolve) => {
    const [python, id] = [startWorker(), ++sent];
    waiting.set(id, { method, resolve });
    python.postMessage({ id, method, path, body, early });
  });
  if (early && reply.status > 0 && reply.status < 500) forget(early);
  remember(path, reply);
  return reply;
}

/** @param {string} id */
async function saveEarlyGame(id) {
  const { answer } = await askPython("GET", `/games/${id}`);
  if (answer.error) publish("refused", answer.error);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Blob | string} [body]
 * @returns {Promise<Reply>}
 */
export async function request(method, path, body) {
  if (method === "GET" && path === "/app") return { status: 200, answer: site.about };
  const recorded = !hasStarted && (remembered(path) ?? (await recordedReply(method, path, body)));
  if (!recorded) return askPython(method, path, body);
  if (method !== "GET") {
    saveEarlyGame(recorded.answer.id);
    publish("saved");
  }
  return recorded;
}
