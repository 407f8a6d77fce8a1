// The site's back end: it runs the app's Python, and answers the API one request at a time.
import { Keeping } from "./keeping.js";
import { Packs } from "./packs.js";
import { DownloadError, Python, storing } from "./python.js";
import { PATH, SavedFile } from "./saved-file.js";

/** What is downloaded for later waits until nothing has been asked for this long. */
const IDLE_MS = 1500;

/** @type {(type: string, detail?: unknown) => void} */
const tell = (type, detail) => postMessage({ type, detail });

/** Progress comes far more often than it can be shown. */
function reporter(/** @type {"python" | "tables"} */ what) {
  let shown = -1;
  return (/** @type {number} */ fraction) => {
    if (fraction - shown >= 0.01) tell("loading", { what, fraction: (shown = fraction) });
  };
}

/** @type {Packs} */
let packs;
/** @type {Keeping} */
let keeping;
/** @type {any} bagh/site/worker.py */
let app;

/** @param {{site: import("./built.js").Site, home: string}} first The first message. */
async function start({ site, home }) {
  packs = new Packs(site.tables, home, () => tell("reachable"));
  keeping = new Keeping(packs, home, (status) => tell("tables", status));
  const python = new Python(site, home, () => reporter("python"));
  await Promise.all([python.start(), packs.survey()]);
  const read = (/** @type {number} */ pack) => packs.read(pack);
  app = python.pyodide.pyimport("bagh.site.worker").Worker(PATH, "/index.json", read);
  packs.isSound = app.is_sound;
  const file = new SavedFile(`${home} games`, python.pyodide.FS, {
    open: () => python.call(app.open_database, []),
    close: () => app.close_database(),
  });
  await file.open();
  tell("started");
  tell("loading", null);
  if (!file.isKept) tell("unsaved");
  return { python, file };
}

/** @typedef {Awaited<ReturnType<typeof start>>} Parts */

/**
 * Carry out a request. What it changes is stored before it is answered.
 * @param {Parts} parts
 * @param {unknown[]} request The arguments of Python's `answer`.
 */
async function answer({ python, file }, request) {
  for (;;) {
    await file.refresh();
    const undo = () => file.hasChanged && file.restore();
    /** @type {string} */
    const text = await python.call(app.answer, request, undo);
    const reply = { status: Number(text.slice(0, 3)), answer: JSON.parse(text.slice(3) || "null") };
    if (!file.hasChanged) return reply;
    try {
      // A game matters more than packs that can be fetched again.
      const makeSpace = () => packs.drop(({ kind }) => kind === "recent");
      if (await file.save().catch(() => makeSpace().then(() => file.save()))) {
        tell("saved");
        return reply;
      }
    } catch {
      await file.restore();
      return { status: 507, answer: { error: { code: "site-storage" } } };
    }
    await file.restore(); // Another tab saved first, so the request is done again on top of its changes.
  }
}

/** @type {Promise<Parts>} */
let starting;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let [unanswered, idleTimer] = [0, 0];

function whenIdle() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(async () => {
    await Promise.all(storing); // Or the service worker would download them again.
    if (unanswered) return;
    tell("idle");
    keeping.begin();
  }, IDLE_MS);
}

/** @param {{id: number, method: string, path: string, body?: Blob | string, early?: object}} request */
async function serve({ id, method, path, body: given = "", early }) {
  unanswered++;
  const parts = await starting;
  const body =
    given instanceof Blob
      ? new Uint8Array(await given.arrayBuffer())
      : new TextEncoder().encode(given);
  const wanted = JSON.parse(await parts.python.call(app.packs_for, [path, body]));
  if (wanted.length) {
    // This is outside the queue, so that a review's long download holds up no move.
    await packs.retry();
    await packs.prefetch(wanted, reporter("tables"));
    tell("loading", null);
  }
  queue = queue.then(async () => {
    await packs.retry();
    const request = [method, path, body, early ? JSON.stringify(early) : ""];
    postMessage({ id, detail: await answer(parts, request) });
    tell("loading", null);
    await packs.storeFresh();
  });
  await queue;
  unanswered--;
  whenIdle();
}

/** After an error that nobody expected, Python's state is unknown: the page starts a new worker. */
function fail(/** @type {string} */ code) {
  return (/** @type {unknown} */ error) => {
    if (!(error instanceof DownloadError)) console.error(error);
    tell("failed", error instanceof DownloadError ? "site-download" : code);
  };
}

onmessage = ({ data }) => {
  if (data.site) {
    starting = new Promise((resolve) => start(data).then(resolve, fail("site-browser")));
    starting.then(whenIdle);
  } else if (data.order) {
    keeping.carryOut(data.order);
  } else {
    serve(data).catch(fail("site-crash"));
  }
};
